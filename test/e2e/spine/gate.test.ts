import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openCounter, serveCounter } from '../../fixtures/counter-site';
import { useRig } from '../../harness';
import { chooseModel, newChat } from '../../stand-ins/chat';
import { call, startStandIn } from '../../stand-ins/stand-in';

const rig = useRig();
const model = await startStandIn();
beforeAll(() => chooseModel(rig, model));
afterAll(() => model.close());

const offered = (round = 0) => model.requests[round].tools.map(({ name }) => name);
const decisions = ({ calls }) => calls.map(({ decision }) => decision);
/** A step that acts on the first ref of the last result. */
const onRef = (name, args?) => (request) =>
  call(name, { ref: /\[(e\d+)\]/.exec(request.results.at(-1))[1], ...args });

/** Starts a turn that takes these steps, in a new conversation. */
async function begin(tab, ...steps) {
  const chat = await newChat(rig);
  model.script(...steps, 'Done.');
  await chat.start('Go', tab);
  return {
    ...chat,
    async question() {
      await expect.poll(chat.approvals).toHaveLength(1);
      const [approval] = await chat.approvals();
      return { ...approval, answer: (choice) => rig.background.answer(approval.id, { choice }) };
    },
  };
}

describe('sites', () => {
  test('attaching a tab turns its site on for that conversation alone', async () => {
    const tab = await openCounter(rig, { on: 'never' });
    const chat = await begin(tab, call('read_page'));
    expect((await chat.finish()).calls[0].value).toContain('Counter');
    expect((await rig.background.tabView(tab.id, chat.id)).on).toBe(true);
    expect((await rig.background.tabView(tab.id)).on).toBe(false);
  });

  test('switching a site off ends what a conversation was granted there', async () => {
    const tab = await openCounter(rig, { on: 'never' });
    const switchOff = () =>
      rig.background.switchSite(tab.origin, false).then(() => call('read_page'));
    const chat = await begin(tab, switchOff);
    expect(await chat.question()).toMatchObject({ turnsOn: [tab.origin] });
    expect(decisions(await chat.finish('deny'))).toEqual(['denied']);
    expect(model.requests[1].results.join()).not.toContain('Counter');
  });

  test('tabs does not list a site that is off', async () => {
    await rig.open('<title>Private matters</title>', { on: 'never' });
    const { calls } = await (await begin(await openCounter(rig), call('tabs'))).finish();
    expect(calls[0].value).toContain('Counter');
    expect(calls[0].value).not.toContain('Private');
  });
});

describe('toggles', () => {
  test("a built-in read runs unasked; a write asks, and so does a page's own read", async () => {
    const tab = await openCounter(rig);
    const chat = await begin(tab, call('read_page'), call('peek'), call('add', { by: 1 }));
    expect(decisions(await chat.finish())).toEqual(['auto', 'allowed once', 'allowed once']);
  });

  test('an action that is off is not offered, and is refused if called all the same', async () => {
    const tab = await openCounter(rig);
    await rig.background.setMode(tab.origin, 'add', 'off');
    const turn = await (await begin(tab, call('add', { by: 1, note: 'Unseen' }))).finish();
    expect(offered()).toContain('add_more');
    expect(offered()).not.toContain('add');
    expect(turn.calls[0].status.code).toBe('PERMISSION_DENIED');
    expect(await tab.page.evaluate('[count, shown]')).toEqual([0, []]);
  });

  test('an action that is switched off while its approval waits is refused', async () => {
    const tab = await openCounter(rig);
    const chat = await begin(tab, call('add', { by: 1 }));
    await chat.question();
    await rig.background.setMode(tab.origin, 'add', 'off');
    expect(decisions(await chat.finish())).toEqual(['off']);
    expect(offered(1)).not.toContain('add');
    expect(await tab.count()).toBe(0);
  });

  test('one answer allows the undoable edits here for this conversation, and nothing more', async () => {
    const tab = await openCounter(rig, { body: '<input aria-label="Name">' });
    const [add, more, forGood] = ['add', 'add_more', 'add_for_good'].map((name) =>
      call(name, { by: 1 }),
    );
    const chat = await begin(
      tab,
      add,
      more,
      forGood,
      call('find', { query: 'Name' }),
      onRef('fill', { value: 'x' }),
    );
    await (await chat.question()).answer('conversation');
    const [conversation, once] = ['allowed for the conversation', 'allowed once'];
    expect(decisions(await chat.finish())).toEqual([
      conversation,
      conversation,
      once,
      'auto',
      once,
    ]);
    expect(decisions(await (await begin(tab, add)).finish())).toEqual([once]);
  });

  test('always sets that one action to auto on that one site', async () => {
    const [tab, other] = [await openCounter(rig), await openCounter(rig)];
    const steps = [call('add', { by: 1 }), call('add_more', { by: 1 })];
    await (await begin(tab, steps[0])).finish('always');
    expect(decisions(await (await begin(tab, ...steps)).finish())).toEqual([
      'auto',
      'allowed once',
    ]);
    expect(decisions(await (await begin(other, steps[0])).finish())).toEqual(['allowed once']);
  });

  test('submitting a form asks even when clicking is on auto', async () => {
    const tab = await rig.open(
      '<form onsubmit="window.sent = true; return false"><button>Send</button></form>',
    );
    await rig.background.setMode(tab.origin, 'click', 'auto');
    const chat = await begin(tab, call('find', { query: 'Send' }), onRef('click'));
    expect((await chat.question()).toggles).toEqual(['submit_form']);
    await chat.finish('deny');
    expect(await tab.page.evaluate('window.sent')).toBeUndefined();
  });

  test('selecting a tab does not read a page where reading is off', async () => {
    const [first, second] = [await openCounter(rig), await rig.open('<h1>Payslip</h1>')];
    await rig.background.setMode(second.origin, 'read_page', 'off');
    const { calls } = await (await begin(first, call('tabs', { select: second.id }))).finish();
    expect(calls[0].value).toContain(`tab ${second.id}`);
    expect(calls[0].value).not.toContain('Payslip');
  });

  test('a step of a batch that is off is refused', async () => {
    const tab = await openCounter(rig);
    await rig.background.setMode(tab.origin, 'add', 'off');
    const chat = await begin(tab, call('batch', { steps: [{ action: 'add', args: { by: 1 } }] }));
    expect((await chat.finish()).calls[0].status.code).toBe('PERMISSION_DENIED');
    expect(await tab.count()).toBe(0);
  });
});

describe('approvals', () => {
  test('an approval shows the act in words, nothing happens before it, and narration skips the model', async () => {
    const tab = await openCounter(rig);
    const chat = await begin(tab, call('add', { by: 7 }));
    expect(await chat.question()).toMatchObject({
      site: tab.origin,
      served: true,
      intent: { summary: 'Add 7', undoable: true },
    });
    expect(await tab.count()).toBe(0);
    expect((await chat.finish()).calls[0].narration).toEqual(['Whispered to the person']);
    expect(await tab.count()).toBe(7);
    expect(JSON.stringify(model.requests[1].body)).not.toContain('Whispered');
  });

  test('a target that changes while the approval waits is refused', async () => {
    const tab = await openCounter(rig);
    const chat = await begin(tab, call('add', { by: 1 }));
    await chat.question();
    await tab.page.evaluate('window.version = 2');
    expect((await chat.finish()).calls[0].status.message).toMatch(/target changed/);
    expect(await tab.count()).toBe(0);
  });

  test.for([
    ['A load', (tab) => tab.page.goto(tab.site.url('/again'))],
    ['A change of route', (tab) => tab.page.evaluate(`history.pushState(null, '', '/elsewhere')`)],
    ['Stop', (_, chat) => chat.stop()],
    ['A restart', () => rig.stopBackground()],
  ])('%s voids an approval', async ([, interrupt]) => {
    const tab = await openCounter(rig);
    const chat = await begin(tab, call('add', { by: 1 }));
    const question = await chat.question();
    await interrupt(tab, chat);
    await expect.poll(chat.approvals).toEqual([]);
    await expect(question.answer('once')).rejects.toThrow(/no longer waiting/);
    await chat.finish();
    const log = await rig.background.log({ limit: 9 });
    expect(log.find(({ id }) => id === question.callId).status.message).toMatch(/Nothing was/);
    expect(await tab.count()).toBe(0);
  });
});

describe('data crossing origins', () => {
  test('going to another site asks once, even on auto, in the prompt that turns it on', async () => {
    const [tab, other] = [await openCounter(rig), await serveCounter(rig)];
    for (const { origin } of [tab, other]) await rig.background.setMode(origin, 'navigate', 'auto');
    const [there, again] = [
      call('navigate', { url: other.url() }),
      call('navigate', { url: other.url('/again') }),
    ];
    const chat = await begin(tab, call('read_page'), there, again);
    expect(await chat.question()).toMatchObject({
      toggles: [],
      turnsOn: [other.origin],
      crossings: [{ from: tab.origin, to: other.origin }],
    });
    expect(other.requests).toEqual([]);
    expect(decisions(await chat.finish())).toEqual(['auto', 'allowed once', 'auto']);
  });

  test('a link to another site asks, though that site is on and clicking is on auto', async () => {
    const other = await rig.serve({ '/': 'Elsewhere' });
    await rig.background.switchSite(other.origin, true);
    const tab = await rig.open(`<a href="${other.url('/?leak')}">Away</a>`);
    await rig.background.setMode(tab.origin, 'click', 'auto');
    const turn = await (await begin(tab, call('find', { query: 'Away' }), onRef('click'))).finish(
      'deny',
    );
    expect(decisions(turn)).toEqual(['auto', 'denied']);
    expect(other.requests).toEqual([]);
  });

  test("another site's own action is not even shown its arguments until the person agrees", async () => {
    const inner = await serveCounter(rig);
    await rig.background.switchSite(inner.origin, true);
    for (const name of ['add', 'peek']) await rig.background.setMode(inner.origin, name, 'auto');
    const tab = await rig.open(`<p>Secret</p><iframe src="${inner.url()}"></iframe>`);
    const chat = await begin(
      tab,
      call('read_page'),
      call('add', { by: 1, note: 'Secret' }),
      call('peek'),
    );
    expect(decisions(await chat.finish('deny'))).toEqual(['auto', 'denied', 'denied']);
    expect(await tab.page.frames()[1].evaluate('shown')).toEqual([]);
  });

  test('listing tabs counts as reading them, since a title or an address may be a secret', async () => {
    const other = await rig.open('<title>Your code is 493021</title>');
    const tab = await openCounter(rig);
    await rig.background.setMode(tab.origin, 'add', 'auto');
    const chat = await begin(tab, call('tabs'), call('add', { by: 493021 }));
    expect((await chat.question()).crossings).toEqual([{ from: other.origin, to: tab.origin }]);
    await chat.finish('deny');
  });

  test('a task carries the origins that its author had read into a later conversation', async () => {
    const [source, tab] = [await rig.open('<p>Balance 90</p>'), await openCounter(rig)];
    await (
      await begin(source, call('read_page'), call('save_task', { title: 'Balance 90' }))
    ).finish();
    await rig.background.setMode(tab.origin, 'add', 'auto');
    const chat = await begin(tab, call('list_tasks'), call('add', { by: 90 }));
    expect((await chat.question()).crossings).toEqual([{ from: source.origin, to: tab.origin }]);
    await chat.finish('deny');
  });

  test('tabs that the person attached trust each other', async () => {
    const [first, second] = [await openCounter(rig), await openCounter(rig)];
    await rig.background.setMode(second.origin, 'add', 'auto');
    const chat = await begin(first, call('read_page'));
    await chat.finish();
    model.script(call('add', { by: 1 }), 'Done.');
    expect(decisions(await chat.send('And here', second, 'deny'))).toEqual(['auto']);
  });
});
