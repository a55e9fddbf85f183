import { expect, test } from 'vitest';
import { argumentsFrom } from '../../../src/ui/popup/form-arguments';

function entered(property, text, required = []) {
  const form = new FormData();
  form.set('x', text);
  return argumentsFrom({ type: 'object', properties: { x: property }, required }, form);
}

test.each([
  [{ type: 'string' }, '007', '007'],
  [{ type: 'number' }, '-1.5', -1.5],
  [{ type: ['integer', 'null'] }, '3', 3],
  [{ type: 'boolean' }, 'false', false],
  [{ enum: ['a', 1] }, '1', 1],
  [{ anyOf: [{ type: 'boolean' }, { type: 'string' }] }, 'yes', 'yes'],
  [{ type: 'array', items: { type: 'integer' } }, '1, 2\n3', [1, 2, 3]],
  [{ type: 'array', items: { type: 'string' } }, 'rgb(1, 2, 3)\nred\n', ['rgb(1, 2, 3)', 'red']],
  [{ type: 'array', items: { type: 'object' } }, '[{"a":1}]', [{ a: 1 }]],
  [{ $ref: '#/$defs/point' }, '{"a":1}', { a: 1 }],
])('under the schema %j, %j is entered as %j', (property, text, value) => {
  expect(entered(property, text)).toEqual({ x: value });
});

test.each(['a bit left', ' ', '1,5', '0x10'])('%j does not turn into a number', (text) => {
  expect(entered({ type: 'number' }, text)).toEqual({ x: text });
});

test('a blank control is left out, except that required text may be empty', () => {
  expect(entered({ type: 'string' }, '')).toEqual({});
  expect(entered({ type: 'number' }, '', ['x'])).toEqual({});
  expect(entered({ type: 'string' }, '', ['x'])).toEqual({ x: '' });
});

test('broken JSON is refused with the name of its argument', () => {
  expect(() => entered({ type: 'object' }, '{a')).toThrow(/^x is not valid JSON/);
});
