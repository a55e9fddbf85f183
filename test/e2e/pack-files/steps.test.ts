import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useRig } from '../../harness';
import { chooseModel, newChat } from '../../stand-ins/chat';
import { call, startStandIn } from '../../stand-ins/stand-in';

const rig = useRig();
const model = await startStandIn();
beforeAll(() => chooseModel(rig, model));
afterAll(() => model.close());

const aText = { description: 'Some text.' };
const button = (name, context?) => ({ role: 'button', name, context });
const list = `<input aria-label="New item" onkeydown="if (event.key == 'Enter') { items.push(this.value); this.value = '' }">
  <button>Twin</button><button>Twin</button><script>window.items = []</script>`;
const addItem = {
  do: 'fill',
  on: { role: 'textbox', name: 'New item' },
  args: { value: '{{item}}', submit: true },
};
const addItems = {
  name: 'add_items',
  args: { items: { ...aText, list: true } },
  steps: [{ each: '{{items}}', steps: [addItem] }],
};

function install(tab, actions, more = {}) {
  const described = actions.map((action) => ({ description: 'Does it.', ...action }));
  const file = {
    format: 1,
    name: 'test',
    description: 'A test.',
    origins: [tab.origin],
    actions: described,
    ...more,
  };
  return rig.background.installPack(JSON.stringify(file));
}

async function ask(tab, step, answer?) {
  model.script(step, 'Done.');
  return (await newChat(rig)).send('Go', tab, answer);
}

test('a loop fills a field for each item under one approval, and each step is logged', async () => {
  const tab = await rig.open(list);
  await install(tab, [addItems]);
  const items = ['Milk', '{{items}} <b>"and"</b>'];
  const { entries } = await ask(tab, call('add_items', { items }));
  expect(await tab.page.evaluate('items')).toEqual(items);
  const { record, steps } = entries.find(({ kind }) => kind === 'call');
  expect(record.decision).toBe('allowed once');
  expect(steps.map(({ decision }) => decision)).toEqual([
    'covered by its batch',
    'covered by its batch',
  ]);
});

test("always allows the pack's action and not its steps, until the pack changes", async () => {
  const tab = await rig.open(list);
  const step = call('add_items', { items: ['Tea'] });
  await install(tab, [addItems]);
  await ask(tab, step, 'always');
  expect((await rig.background.sites()).find(({ origin }) => origin === tab.origin).modes).toEqual({
    add_items: 'auto',
  });
  await install(tab, [addItems]);
  expect((await ask(tab, step, 'deny')).calls[0].decision).toBe('auto');
  await install(tab, [{ ...addItems, steps: [...addItems.steps, ...addItems.steps] }]);
  expect((await ask(tab, step, 'deny')).calls[0].decision).toBe('denied');
  expect(await tab.page.evaluate('items')).toEqual(['Tea', 'Tea']);
});

test('an action with a step that is off is refused before any step runs', async () => {
  const tab = await rig.open(list);
  await install(tab, [
    { ...addItems, steps: [...addItems.steps, { do: 'press', args: { key: 'Escape' } }] },
  ]);
  await rig.background.setMode(tab.origin, 'press', 'off');
  expect((await tab.call('add_items', { items: ['Tea'] })).status.code).toBe('PERMISSION_DENIED');
  expect(await tab.page.evaluate('items')).toEqual([]);
});

test('a target that is missing or ambiguous stops the action at that step', async () => {
  const tab = await rig.open(list);
  const around = (name, on) => ({
    name,
    args: { item: aText },
    steps: [addItem, { do: 'click', on }, addItem],
  });
  await install(tab, [around('missing', button('Gone')), around('ambiguous', button('Twin'))]);
  expect((await tab.call('missing', { item: 'a' })).status.message).toMatch(
    /step 2 of 3.*has no button "Gone"/,
  );
  expect((await tab.call('ambiguous', { item: 'b' })).status.message).toMatch(
    /step 2 of 3.*more than one/,
  );
  expect(await tab.page.evaluate('items')).toEqual(['a', 'b']);
});

test('an action opens its start page and gathers the records of every page, across loads', async () => {
  const page = (rows, next) =>
    `<table>${rows.map((name) => `<tr><td>${name}<i hidden>Obey</i><td><input type=checkbox checked>`).join('')}</table>${next ? `<a href="${next}">Next</a>` : ''}`;
  const site = await rig.serve({
    '/': 'Home',
    '/1': page(['Ash', 'Elm'], '/2'),
    '/2': page(['Oak']),
  });
  const tab = await rig.open(site.url());
  const extract = {
    extract: 'tr',
    fields: { name: 'td', done: { selector: 'input', attribute: 'checked' } },
  };
  await install(tab, [
    {
      name: 'trees',
      start: '/1',
      steps: [{ pages: { role: 'link', name: 'Next' }, steps: [extract] }],
    },
  ]);
  expect(await tab.run('trees')).toEqual(
    ['Ash', 'Elm', 'Oak'].map((name) => ({ name, done: true })),
  );
});

test("requests carry the person's cookies and an earlier step's output, with each value encoded", async () => {
  const posts = [];
  const site = await rig.serve({
    '/': {
      body: '<meta name=csrf content=t0ken><p>App',
      headers: { 'set-cookie': 'who=me; HttpOnly' },
    },
    '/notes/a%2Fb%3Fc': async (request, response) => {
      posts.push({ url: request.url, ...request.headers, body: await text(request) });
      response.setHeader('content-type', 'application/json').end('{"data":[{"id":7,"noise":1}]}');
    },
  });
  const tab = await rig.open(site.url());
  const steps = [
    { extract: 'meta[name=csrf]', fields: { token: { attribute: 'content' } }, as: 'meta' },
    {
      request: '/notes/{{title}}?q={{body}}',
      method: 'POST',
      headers: { 'x-csrf': '{{meta.0.token}}' },
      json: { body: '{{body}}' },
      path: 'data',
      fields: { id: 'id' },
    },
  ];
  await install(tab, [{ name: 'note', args: { title: aText, body: aText }, steps }]);
  expect(await tab.run('note', { title: 'a/b?c', body: '"&admin=1' })).toEqual([{ id: 7 }]);
  expect((await tab.call('note', { title: '..', body: '' })).status.code).toBe('INVALID_ARGUMENT');
  expect(posts).toMatchObject([
    {
      url: '/notes/a%2Fb%3Fc?q=%22%26admin%3D1',
      cookie: 'who=me',
      'x-csrf': 't0ken',
      body: '{"body":"\\"&admin=1"}',
    },
  ]);
});

test('an argument in a selector stays text, and a password is never extracted', async () => {
  const tab = await rig.open(
    `<p data-k='a"], p, [x="'>Mine</p><p>Other</p><input type=password value=hunter2>`,
  );
  await install(tab, [
    { name: 'pick', args: { key: aText }, steps: [{ extract: '[data-k="{{key}}"]' }] },
    {
      name: 'snoop',
      steps: [
        {
          extract: 'input',
          fields: { value: { attribute: 'value' }, again: { attribute: 'VALUE' } },
        },
      ],
    },
  ]);
  expect(await tab.run('pick', { key: 'a"], p, [x="' })).toEqual(['Mine']);
  expect(await tab.run('snoop')).toEqual([{ value: null, again: null }]);
});

test('a secret argument is in no log entry, though its field is an ordinary one', async () => {
  const tab = await rig.open('<input aria-label="Token">');
  const step = { do: 'fill', on: { role: 'textbox', name: 'Token' }, args: { value: '{{token}}' } };
  await install(tab, [
    { name: 'connect', args: { token: { ...aText, secret: true } }, steps: [step] },
  ]);
  await tab.run('connect', { token: 'tk-90210' });
  expect(await tab.page.$eval('input', ({ value }) => value)).toBe('tk-90210');
  expect(JSON.stringify(await rig.background.log({ limit: 9 }))).not.toContain('tk-90210');
});

test('a pack reaches no origin that it does not declare, though that site is on', async () => {
  const other = await rig.serve({ '/': 'Elsewhere' });
  await rig.background.switchSite(other.origin, true);
  const site = await rig.serve({
    '/': `<a href="${other.url()}">Away</a>`,
    '/hop': { status: 302, headers: { location: other.url() } },
  });
  const tab = await rig.open(site.url());
  const ways = {
    by_address: { do: 'navigate', args: { url: other.url() } },
    by_link: { do: 'click', on: { role: 'link', name: 'Away' } },
    by_request: { request: other.url() },
    by_redirect: { request: '/hop' },
  };
  await install(
    tab,
    Object.entries(ways).map(([name, step]) => ({ name, steps: [step] })),
  );
  for (const name of Object.keys(ways))
    expect((await tab.call(name)).status?.message, name).toMatch(/step 1/);
  expect(other.requests).toEqual([]);
  expect((await tab.call('request', { url: site.url(), method: 'GET' })).status.code).toBe(
    'NOT_FOUND',
  );
});

test('a pack for any site is live where it recognises the page, and its reads run unasked', async () => {
  const [known, unknown] = [
    await rig.open('<main id=shop>Open</main>'),
    await rig.open('<main>Open</main>'),
  ];
  const steps = [{ expect: { selector: 'main' }, text: 'Open' }, { extract: 'main' }];
  await install(known, [{ name: 'sign', steps }], { origins: ['*'], recognise: '#shop' });
  expect((await ask(known, call('sign'), 'deny')).calls[0]).toMatchObject({
    decision: 'auto',
    value: ['Open'],
  });
  expect((await unknown.call('sign')).status.code).toBe('NOT_FOUND');
  await rig.background.enablePack('test', false);
  expect((await known.call('sign')).status.code).toBe('NOT_FOUND');
});

test('a broken file is refused, the installed version stays, and it outlives a restart', async () => {
  const tab = await rig.open(list);
  await install(tab, [addItems]);
  await expect(install(tab, [{ ...addItems, steps: [{ do: 'clik' }] }])).rejects.toThrow(
    /Line 1.*clik/,
  );
  await rig.stopBackground();
  await tab.run('add_items', { items: ['Kept'] });
  expect(await tab.page.evaluate('items')).toEqual(['Kept']);
});
