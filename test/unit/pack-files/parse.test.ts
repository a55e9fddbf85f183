import { describe, expect, test, vi } from 'vitest';
import { packCommands } from '../../../src/broker/pack-commands';
import { firstPack } from '../../fixtures/first-pack';

vi.mock('webextension-polyfill', () => ({ default: {} }));

const { text } = firstPack;
const { previewPack } = packCommands;
const faultsIn = (source) =>
  previewPack(source).then(
    () => 'No fault',
    ({ message }) => message,
  );

const aText = { description: 'Text.' };
const on = { role: 'button', name: 'Go' };

function fileWith(action, more = {}) {
  const actions = [{ name: 'act', description: 'Acts.', steps: [{ extract: 'p' }], ...action }];
  const origins = ['https://a.example'];
  return JSON.stringify({
    format: 1,
    name: 'test',
    description: 'A test.',
    origins,
    actions,
    ...more,
  });
}

test.each([
  ['a byte-order mark', `\uFEFF${text}`],
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['tabs', text.replaceAll('  ', '\t')],
  ['comments', `// Mine\n${text.replace('"format"', '/* "x": { */ "format"')}`],
  ['a trailing comma', text.replace('"*"]', '"*",]')],
  ['a $schema', text.replace('{', '{"$schema": "pack.schema.json",')],
])('a file with %s reads the same', async (_, variant) => {
  expect(await previewPack(variant)).toEqual(await previewPack(text));
});

describe.each([
  ['LF', (source) => source],
  ['a byte-order mark and CRLF', (source) => `\uFEFF${source.replaceAll('\n', '\r\n')}`],
])('in a file with %s', (_, save) => {
  test.each([
    ['"workshops",', '"workshops"', /^Line 4, column 3: this is not JSON \(comma expected\)/],
    ['"workshops"', '“workshops”', /^Line 3, column 11: .*straight double quotes/],
    ['"workshops"', "'workshops'", /^Line 3, column 11: .*straight double quotes/],
    ['{', '```json\n{', /^Line 1, column 1: .*Remove the ``` lines/],
    ['"Which one."', '""', /^Line 15, .*description\): This cannot be empty/],
    ['  "name"', '\u00a0 "name"', /^Line 3, column 1: .*special space/],
    ['"Book" } },', '"Book" },', /^Line 36, column 9: this is not JSON/],
    ['"format": 1,', '"format": 1, "format": 1,', /^Line 2, column 16: "format" is given twice/],
    ['"format": 1', '"format": 2', /format 2.*update it/],
    ['"format": 1,', '', /^Line 1, column 1 \(format\): This is missing/],
    ['"recognise"', '"recognize"', /^Line 6, .*\(recognize\): No such key/],
    ['["*"]', '"*"', /^Line 5, .*\(origins\): .*expected array/],
    ['"book_workshop"', '"Book workshop"', /^Line 9, .*\(actions.0.name\): Use lower-case/],
    ['"email": {', '"eMail": {', /^Line 13, .*\(actions.0.args.eMail\): Use lower-case/],
    ['"choices"', '"type": "text", "choices"', /^Line 16, .*workshop.type\): .*"string"/],
    ['"do": "click"', '"action": "click"', /^Line 35, .*steps.3\): .*one of: do, call, expect/],
    ['"click"', '"clik"', /^Line 35, .*steps.3\): "clik" is not a built-in/],
    ['"click", "on"', '"click", "target"', /^Line 35, .*steps.3.target\): No such key/],
    ['"role": "button", ', '', /^Line 35, .*steps.3.on\): .*one of: role, selector/],
    ['"value": "{{email}}"', '"text": "{{email}}"', /^Line 25, .*no argument text. Known: value/],
    ['{{email}}', '{{mail}}', /^Line 25, .*steps.1\): {{mail}} is neither/],
    ['{{email}}', '{email}', /^Line 8, .*Write {email} as {{email}}/],
    ['"text":', '"seconds": 60, "text":', /^Line 36, .*steps.4.seconds\): .*25/],
    ['{{confirmation.0}}', '{{answer}}', /^Line 39, .*result\): {{answer}} is neither/],
  ])('%s written as %s is refused with its line and cause', async (right, wrong, fault) => {
    expect(await faultsIn(save(text.replace(right, wrong)))).toMatch(fault);
  });
});

test.each([
  [{ do: 'click' }, 'click needs "on"'],
  [{ do: 'click', args: { ref: 'e12' } }, 'Aim the step with "on"'],
  [{ do: 'navigate', on, args: { url: '/' } }, 'navigate takes no "on"'],
  [{ do: 'batch' }, 'not a built-in action that a step can do'],
  [{ call: 'click' }, 'use "do"'],
  [{ do: 'navigate', args: { url: '{{word}}' } }, 'never all of it'],
  [{ request: '{{word}}' }, 'never all of it'],
  [{ request: '/', json: {} }, 'other than GET'],
  [{ request: '/', method: 'POST', json: {}, form: {} }, 'not both'],
  [{ request: '/', path: 'users.{{word}}' }, 'take no placeholders'],
  [{ extract: 'tr', fields: { link: { selector: 'a' } } }, '"attribute"'],
  [{ extract: 'p', as: 'word' }, 'word is already in use'],
  [{ extract: '{{later}}', as: 'later' }, '{{later}} is neither'],
  [{ each: 'word', steps: [{ extract: 'p' }] }, 'takes one placeholder'],
  [{ each: '{{word}}', steps: [{ extract: 'p' }] }, 'word needs "list": true'],
  [{ request: '/?key={{key}}' }, 'A secret may go only'],
  [{ do: 'press', args: { key: '{{key}}' } }, 'A secret may go only'],
  [{ do: 'fill', on, args: { value: 'x', dialog: '{{key}}' } }, 'A secret may go only'],
  [{ do: 'fill', on, args: { value: '{{key}}' } }, 'No fault'],
  [{ do: 'fill', on, args: { value: '\\{{word}}' } }, 'No fault'],
])('checking the step %j gives: %s', async (step, cause) => {
  const args = { word: aText, key: { ...aText, secret: true } };
  expect(await faultsIn(fileWith({ args, steps: [step] }))).toContain(cause);
});

test.each([
  [{ type: 'integer', default: 'two' }, 'not of this type'],
  [{ type: 'date', default: '31/01/2027' }, 'not of this type'],
  [{ type: 'number', choices: ['1'] }, 'is for strings'],
  [{ secret: true, default: 'hunter2' }, 'no default'],
])('the argument %j is refused', async (argument, cause) => {
  expect(await faultsIn(fileWith({ args: { it: { ...aText, ...argument } } }))).toContain(cause);
});

test.each([
  [{ origins: ['a.example'] }, 'Write an origin as'],
  [{ origins: ['https://a.example/*'] }, 'Write an origin as'],
  [{ origins: ['https://A.example/app'] }, 'Write it as "https://a.example"'],
  [{ origins: ['https://*.a.example/'] }, 'Write it as "https://*.a.example"'],
  [{ origins: ['https://*.com'] }, 'a whole domain'],
  [{ origins: ['*'] }, 'needs "recognise"'],
  [{ paths: ['/app/*'] }, 'has no *'],
  [{ paths: ['/café'] }, 'Write it as "/caf%C3%A9"'],
])('%j is refused, as it would match nothing or too much', async (place, cause) => {
  expect(await faultsIn(fileWith({}, place))).toContain(cause);
});

test.each(['click', 'list_actions', 'call_action', 'submit_form'])(
  'the name %s is kept',
  async (name) => {
    expect(await faultsIn(fileWith({ name }))).toContain(
      `(actions.0.name): ${name} is the name of a built-in`,
    );
  },
);

test("a loop's names end with it, and the next loop may use them again", async () => {
  const args = { all: { ...aText, list: true } };
  const loop = { each: '{{all}}', steps: [{ extract: '#{{item}}', as: 'found' }] };
  expect(await faultsIn(fileWith({ args, steps: [loop, loop] }))).toBe('No fault');
  const faults = await faultsIn(fileWith({ args, steps: [loop], result: '{{item}} {{found}}' }));
  expect(faults).toMatch(/{{item}} is neither.*\n.*{{found}} is neither/);
});

const loops = (depth) => (depth ? [{ pages: on, steps: loops(depth - 1) }] : [{ extract: 'p' }]);

test.each([
  ['nothing', ' \n', 'is empty'],
  ['a list', '[]', 'expected object'],
  ['null', 'null', 'expected object'],
  ['over 1 MB', `${text}//${'é'.repeat(500_000)}`, 'may be 1 MB'],
  ['endless nesting', '['.repeat(500_000), 'nested 32 deep'],
  ['four loops in one another', fileWith({ steps: loops(4) }), 'No fault'],
  ['five loops in one another', fileWith({ steps: loops(5) }), 'nested 4 deep'],
  ['500 faults', fileWith({ steps: Array(500).fill({ do: 'clik' }) }), 'And 490 more.'],
])('a file of %s gets a short answer', async (_, source, cause) => {
  const faults = await faultsIn(source);
  expect(faults).toContain(cause);
  expect(faults.length).toBeLessThan(2000);
});

test.each([
  ['read', { steps: [{ expect: on }, { extract: 'p' }, { request: '/' }, { do: 'read_page' }] }],
  ['write', { start: '/logout' }],
  ['write', { steps: [{ do: 'click', on }] }],
  ['write', { steps: [{ call: 'look' }] }],
  ['write', { steps: loops(1) }],
  [
    'write',
    {
      steps: [
        { extract: 'p', as: 'all' },
        { each: '{{all}}', steps: [{ request: '/', method: 'DELETE' }] },
      ],
    },
  ],
])('the effect is %s for %j', async (effect, action) => {
  expect((await previewPack(fileWith(action))).actions[0].effect).toBe(effect);
});

test('a file cannot claim an effect', async () => {
  expect(await faultsIn(fileWith({ effect: 'read' }))).toContain('(actions.0.effect): No such key');
});
