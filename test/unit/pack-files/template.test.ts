import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { contentOf, keptOf } from '../../../src/pack-files/request-step';
import { runAction } from '../../../src/pack-files/run';
import {
  asLiteral,
  fillSelector,
  fillText,
  fillUrl,
  fillValue,
} from '../../../src/pack-files/template';

vi.mock('webextension-polyfill', () => ({ default: {} }));

const base = 'https://a.example/here/';
const urlOf = (template, scope) => fillUrl(template, scope, base, (name) => name === 'it');

const syntax = fc.constantFrom(
  ...'/\\?#&=%.:@"\'[](),>*+~ \n\t-09a',
  '{{it}}',
  '{{',
  '}}',
  '$&',
  '%2e',
);
const anyText = fc.oneof(fc.string({ unit: syntax }), fc.string({ unit: 'binary' }));
const forAnyText = (check) => fc.assert(fc.property(anyText, check), { seed: 7, numRuns: 1000 });

test('any argument is exactly one path segment and one query value', () => {
  forAnyText((it) => {
    const fill = () => new URL(urlOf('/{{it}}/edit?q={{it}}&end=1', { it }));
    if (['', '.', '..'].includes(it)) return void expect(fill).toThrow('part of a path');
    const { origin, pathname, searchParams, hash } = fill();
    expect([origin, hash]).toEqual(['https://a.example', '']);
    expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', it, 'edit']);
    expect([...searchParams]).toEqual([
      ['q', it],
      ['end', '1'],
    ]);
  });
});

test('any argument is, in a selector, only name characters and escapes that spell it', () => {
  forAnyText((it) => {
    const written = fillSelector('{{it}}', { it });
    expect(written).toMatch(/^(?!\d)(\w|\\[0-9a-f]{1,6} )*$/);
    const read = written.replace(/\\([0-9a-f]+) /g, (_, hex) =>
      String.fromCodePoint(Number.parseInt(hex, 16)),
    );
    expect(read).toBe(it);
  });
});

test('any argument stays itself in text, in JSON and in a form', () => {
  forAnyText((it) => {
    expect(fillText('<{{it}}>', { it })).toBe(`<${it}>`);
    expect(JSON.parse(contentOf({ json: { a: '{{it}}!' } }, { it }).body)).toEqual({ a: `${it}!` });
    expect([...new URLSearchParams(contentOf({ form: { a: '{{it}}' } }, { it }).body)]).toEqual([
      ['a', it],
    ]);
  });
});

test('any text that is made literal comes back as it was', () => {
  forAnyText((text) => void expect(fillValue(asLiteral(text), { it: 'filled' })).toBe(text));
});

test('a number is a position in :nth-child, and anything else there is escaped', () => {
  expect(fillSelector('tr:nth-child({{it}}) #{{it}}', { it: 12 })).toBe('tr:nth-child(12) #\\31 2');
  expect(fillSelector('tr:nth-child({{it}})', { it: '1),a' })).toBe(
    'tr:nth-child(\\31 \\29 \\2c a)',
  );
});

test('a whole placeholder keeps its type, and a part that is not there is refused', () => {
  const scope = { rows: [{ count: 2 }] };
  expect(fillValue(['{{ rows.0.count }}', 'x{{rows.0.count}}'], scope)).toEqual([2, 'x2']);
  for (const path of ['rows.1', 'rows.0.constructor']) {
    expect(() => fillValue(`{{${path}}}`, scope)).toThrow('has no value');
  }
});

test('a header with a line break is refused', () => {
  expect(() => contentOf({ headers: { a: '{{it}}' } }, { it: 'x\r\nb: y' })).toThrow('one line');
});

test('an answer is cut down to its path and fields', () => {
  const answer = { data: [{ user: { name: 'Ada' }, noise: 1 }, {}] };
  expect(keptOf({ path: 'data', fields: { who: 'user.name' } }, answer)).toEqual([
    { who: 'Ada' },
    { who: null },
  ]);
  expect(() => keptOf({ path: 'date' }, answer)).toThrow('has no date');
});

test("a link from the page may be a whole address, and an item of an argument's list may not", async () => {
  const context = {
    tabs: { currentId: async () => 1, get: async () => ({ url: base }) },
    call: async (name, { url }) => (name === 'extract' ? ['/admin?a=1'] : url),
  };
  const getEach = (list) => ({
    each: `{{${list}}}`,
    item: 'item',
    steps: [{ request: '{{item}}', method: 'GET' }],
    as: `${list}_urls`,
  });
  const action = {
    args: { given: { list: true } },
    steps: [getEach('given'), { extract: 'a', as: 'links' }, getEach('links')],
    result: ['{{given_urls.0}}', '{{links_urls.0}}'],
  };
  expect(await runAction(action, { given: ['/admin?a=1'] }, context, () => true)).toEqual([
    `${base}%2Fadmin%3Fa%3D1`,
    'https://a.example/admin?a=1',
  ]);
});
