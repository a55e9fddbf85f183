import { expect, test } from 'vitest';
import { actionOfDraft } from '../../../src/saving/action-of-draft';
import { doingsOfCalls } from '../../../src/saving/doings-of-calls';
import { draftOf } from '../../../src/saving/draft';
import { entriesIn, slashIn } from '../../../src/ui/saving/slash';

const site = 'https://shop.example';
let count = 100;
const done = (action, locator, args = {}, more = {}) => ({
  id: `${count++}`,
  action,
  site,
  state: 'done',
  args: { ref: 'e1', ...args },
  intent: { summary: action, locator },
  ...more,
});
const field = (name) => ({ role: 'textbox', name });
const draft = (calls, address?) => ({
  ...draftOf(doingsOfCalls(calls, () => ({}), address)),
  name: 'go',
});

test('a typed value becomes an argument wherever it comes back as whole words', () => {
  const long = 'A title that is far too long for the context of a row to hold';
  const { steps, args } = actionOfDraft(
    draft([
      done('fill', field('Item'), { value: 'Tea' }),
      done('fill', field('Item'), { value: long }),
      done('click', { role: 'button', name: 'Delete Tea', context: 'row Tea' }),
      done('click', { role: 'link', name: 'Team {{item}}', context: `row ${long.slice(0, 49)}…` }),
    ]),
  );
  expect(Object.keys(args)).toEqual(['item', 'item_2']);
  expect(steps.slice(2).map(({ on }) => on)).toEqual([
    { role: 'button', name: 'Delete {{item}}', context: 'row {{item}}' },
    { role: 'link', name: 'Team \\{{item}}', context: 'row {{item_2}}' },
  ]);
});

test('no secret is saved, in a step or in the start page', () => {
  const intent = { summary: 'Fill', locator: field('Password'), secret: true };
  const calls = [done('fill', undefined, { value: '(hidden)' }, { intent })];
  expect(actionOfDraft(draft(calls, `${site}/?password=hunter2`))).toEqual({
    name: 'go',
    description: 'go',
    args: { password: { type: 'string', description: 'Password', secret: true } },
    steps: [{ do: 'fill', on: field('Password'), args: { value: '{{password}}' } }],
  });
});

test('each call that cannot be a step is listed with its cause', () => {
  const { acts, omissions } = draft([
    done('read_page', undefined, {}, { intent: undefined }),
    done('click', field('A')),
    done('click', field('B'), {}, { status: { code: 'NOT_FOUND' } }),
    done('click', field('C'), {}, { site: 'https://other.example' }),
    done('upload', field('D')),
  ]);
  expect(acts).toHaveLength(1);
  expect(omissions.map(({ why }) => why)).toEqual([
    'It only read the page.',
    'It did not succeed.',
    'It was on another site.',
    'Files are not saved.',
  ]);
});

test('two different values cannot share a name', () => {
  const two = draft([
    done('fill', field('A'), { value: 'x' }),
    done('fill', field('B'), { value: 'y' }),
  ]);
  two.values[1].name = 'a';
  expect(() => actionOfDraft(two)).toThrow('both called a');
});

test('arguments follow /name as pairs, or as the bare text of the only one', () => {
  const read = (rest, ...required) =>
    Object.fromEntries(entriesIn(rest, { properties: { a: {}, b: {} }, required }));
  expect(read('a=1 b="two words"', 'a', 'b')).toEqual({ a: '1', b: 'two words' });
  expect(read('x=1 is text', 'a')).toEqual({ a: 'x=1 is text' });
  expect(() => read('a=two words', 'a')).toThrow('name="value"');
  expect(() => read('a=1 c=2', 'a')).toThrow('no argument c');
  expect(slashIn('/etc/hosts is what?')).toBeUndefined();
});
