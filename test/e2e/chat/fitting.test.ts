import { beforeAll, expect, test } from 'vitest';
import { bundle } from '../../fixtures/bundle';
import { useRig } from '../../harness';
import { call, scriptModel, vendorNames } from '../../stand-ins';

const rig = useRig();
let shopUrl = '';

beforeAll(async () => {
  const site = await rig.serve({
    '/': '<script src="/shop.js"></script>',
    '/shop.js': await bundle('test/fixtures/awkward-pack.ts'),
  });
  shopUrl = site.url();
});

test.each(vendorNames)(
  '%s accepts an awkward name and schema, and the full schema is still enforced',
  async (provider) => {
    const part = { label: 'lid', parts: [{ label: 'hinge' }] };
    const ordering =
      (size) =>
      ({ tools }) => {
        const { name, parameters } = tools.find(({ description }) =>
          /Order a box/.test(description),
        );
        const sizeKey = Object.keys(parameters.properties)[1];
        return call(name, { kind: 'box', [sizeKey]: size, part });
      };
    const tab = await rig.open(shopUrl);
    const { chat, model } = await scriptModel(rig, [ordering(0), ordering(5), 'Done.'], provider);
    expect((await chat.send('Order a box', tab)).notices).toEqual([]);
    expect(model.requests[1].results[0]).toContain('INVALID_ARGUMENT');
    expect(JSON.parse(await tab.page.title())).toEqual({ kind: 'box', 'size (cm)': 5, part });
  },
);

test('a page with more actions than the provider takes is offered in part, and that is said', async () => {
  const { chat, model } = await scriptModel(rig, ['Hello.'], 'openai');
  const { answer, notices } = await chat.send('Hi', await rig.open(`${shopUrl}#200`));
  expect(answer).toBe('Hello.');
  expect(notices[0].text).toContain('at most 128 actions');
  expect(model.requests[0].tools.map(({ name }) => name)).toContain('read_page');
});

test.each([
  ['claude', 'claude-sonnet-4-5', 1],
  ['gemini', 'gemini-3-flash-preview', 1],
  ['openai', 'gpt-4.1', 1],
  ['openai', 'gpt-3.5-turbo', 0],
  ['ollama', 'seeing:latest', 1],
  ['ollama', 'scripted:latest', 0],
])(
  'of a screenshot, %s with %s gets %i pictures and no base64 text',
  async (provider, name, images) => {
    const tab = await rig.open('<h1>A heading</h1>');
    const { chat, model } = await scriptModel(rig, [call('screenshot'), 'Seen.'], provider);
    await rig.background.updateProvider(provider, { model: name });
    const { answer, calls } = await chat.send('Look', tab);
    expect(calls[0].status).toBeUndefined();
    expect(answer).toBe('Seen.');
    const { results, said, ...request } = model.requests[1];
    expect(request.images).toBe(images);
    expect(results[0].includes('cannot see pictures')).toBe(images === 0);
    expect([...results, ...said].join()).not.toMatch(/[\w+/]{200}/);
  },
);
