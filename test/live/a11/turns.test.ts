import { afterAll, describe, expect, it } from 'vitest';
import { bundle } from '../../fixtures/bundle';
import { blobsIn } from '../../fixtures/scene';
import { useRig } from '../../harness';
import { chooseModel } from '../../stand-ins/chat';
import { call, startStandIn } from '../../stand-ins/stand-in';
import { startA11 } from '../servers/a11';
import { useA11Chat } from './chat';

const model = await startStandIn();
const a11 = await startA11();
afterAll(() => Promise.all([model.close(), a11.stop()]));
const rig = useRig();
const chat = useA11Chat(rig, a11, model);

const connection = async () => (await rig.background.modelSettings()).connection;
const offered = (round) => model.requests[round].tools.map(({ name }) => name);
const lastResult = (round) => model.requests[round].body.messages.at(-1).content;

async function openScene() {
  const tab = await rig.openPlayground();
  await chat.allow(tab, 'describe_scene', 'set_color', 'shift_position');
  return tab;
}

async function openLedger(text = '') {
  const site = await rig.serve({
    '/': `<pre>${text}</pre><script src="/ledger.js"></script>`,
    '/ledger.js': await bundle('test/fixtures/a11-ledger.ts'),
  });
  const tab = await rig.open(site.url());
  await chat.allow(tab, 'read_ledger', 'add_line');
  return { ...tab, site, text: () => tab.page.$eval('pre', (pre) => pre.textContent) };
}

describe('the scene', () => {
  it('blob 2 turns red and moves up, each after its approval', async () => {
    const tab = await rig.openPlayground();
    const before = await blobsIn(tab.page);
    const calls = [
      { name: 'set_color', args: { ids: [2], colors: ['red'] } },
      { name: 'shift_position', args: { ids: [2], dy: 1 } },
    ];
    model.script({ thoughts: 'Two calls.', calls }, 'Blob 2 is red and higher.');
    await chat.start('make blob 2 red and move it up', tab);
    for (const { name } of calls) {
      await expect.poll(chat.approvals).toMatchObject([{ action: name }]);
      expect((await blobsIn(tab.page))[1].y).toBe(before[1].y);
      await rig.background.answer((await chat.approvals())[0].id, { choice: 'once' });
    }
    expect(await chat.ended()).toBe('Blob 2 is red and higher.');
    expect(await blobsIn(tab.page)).toEqual(
      before.with(1, { ...before[1], color: '#ff0000', y: before[1].y + 1 }),
    );
    expect((await chat.entries())[1].thoughts).toBe('Two calls.');
  });

  it('the blobs spread out and take a warm palette, and the second turn remembers the first', async () => {
    const tab = await openScene();
    const before = await blobsIn(tab.page);
    const shifts = before.map(({ id, x }) => ({ ids: [id], dx: x < 0 ? -0.5 : 0.5 }));
    const calls = shifts.map((args) => ({ name: 'shift_position', args }));
    model.script(call('describe_scene'), { calls }, 'Spread out.');
    await chat.say('spread them out', tab);
    const colors = ['#ff0000', '#ff4500', '#ff8c00', '#ffa500', '#ffd700'];
    model.script(call('set_color', { ids: [1, 2, 3, 4, 5], colors }), 'Warm now.');
    await chat.say('give them a warm palette', tab);

    expect(await blobsIn(tab.page)).toMatchObject(
      before.map(({ x }, at) => ({ x: expect.closeTo(x + shifts[at].dx), color: colors[at] })),
    );
    const { said, results, replayed } = model.requests[0];
    expect(said[0]).toContain('spread them out');
    expect(results).toHaveLength(6);
    expect(replayed.at(-1).content).toBe('Spread out.');
  });

  it('"a bit left" comes back as that call’s result, and the second try works', async () => {
    const tab = await openScene();
    const before = await blobsIn(tab.page);
    model.script(
      call('shift_position', { ids: [3], dx: 'a bit left' }),
      call('shift_position', { ids: [3], dx: -1 }),
      'Moved.',
    );
    await chat.say('move blob 3 a bit left', tab);
    expect(lastResult(1)).toMatch(/^Error: INVALID_ARGUMENT: (?!INVALID).*dx.*a bit left/s);
    expect((await blobsIn(tab.page))[2].x).toBeCloseTo(before[2].x - 1);
  });

  it('narration is in the log, and in nothing that the model receives', async () => {
    const tab = await openScene();
    model.script(call('set_color', { ids: [1], colors: ['blue'] }), 'Done.', 'Yes.');
    await chat.say('make blob 1 blue', tab);
    await chat.say('did it work?', tab);
    const [logged] = await rig.background.log({ filter: 'set_color', limit: 1 });
    expect(logged.narration).toEqual(['Recoloured blob 1.']);
    expect(model.requests).toHaveLength(3);
    expect(JSON.stringify(model.requests)).not.toContain('Recoloured blob');
  });

  it('an action that is off is not offered and cannot be called, in any way', async () => {
    const tab = await openScene();
    const before = await blobsIn(tab.page);
    await rig.background.setMode(tab.origin, 'set_color', 'off');
    const args = { ids: [1], colors: ['blue'] };
    model.script(
      call('set_color', args),
      call('call_action', { name: 'set_color', args }),
      async () => {
        // The backend still has this one in its header, so only the broker can refuse it.
        await rig.background.setMode(tab.origin, 'shift_position', 'off');
        return call('shift_position', { ids: [1], dy: 1 });
      },
      'I may not.',
    );
    await chat.say('change blob 1', tab);
    expect(offered(0)).not.toContain('set_color');
    expect(lastResult(1)).toContain('NOT_FOUND');
    expect(lastResult(2)).toContain('PERMISSION_DENIED');
    expect(lastResult(3)).toContain('PERMISSION_DENIED');
    expect(await blobsIn(tab.page)).toEqual(before);
  });
});

it('a result of 100 KiB reaches the model whole, through its cursors', async () => {
  const ledger = Array.from({ length: 10_240 }, (_, n) => `row ${`${n}`.padStart(5, '0')}\n`).join(
    '',
  );
  expect(ledger).toHaveLength(100 * 1024);
  const follow = ({ body }) => {
    const [, name, cursor] = /(\w+) cursor=(\S+)$/.exec(body.messages.at(-1).content) ?? [];
    return cursor ? call(name, { cursor }) : 'Read.';
  };
  model.script(call('read_ledger'), ...Array(10).fill(follow));
  expect(await chat.say('read it all', await openLedger(ledger))).toBe('Read.');
  const parts = model.requests.at(-1).body.messages.filter(({ role }) => role === 'tool');
  expect(parts.flatMap(({ content }) => content.match(/row \d+\n?/g)).join('')).toBe(ledger);
});

it('a screenshot too large for the backend is made to fit', async () => {
  const tab = await rig.open(`<canvas width=1200 height=760></canvas><script>
    const noise = new ImageData(1200, 760);
    noise.data.forEach((_, at) => { noise.data[at] = at % 4 === 3 ? 255 : Math.random() * 255; });
    document.querySelector('canvas').getContext('2d').putImageData(noise, 0, 0);</script>`);
  await rig.background.updateA11({ model: 'seeing:latest' });
  model.script(call('screenshot'), 'Noise.');
  const { answer, calls } = await chat.send('look', tab);
  expect(answer).toBe('Noise.');
  const [taken] = await rig.background.attachments(calls[0].id);
  expect(atob(taken.data).length).toBeGreaterThan(128 * 1024);
  expect(model.requests[1].images).toBe(1);
});

describe('when the page changes', () => {
  it('the next turn is offered the new tab’s actions, and keeps the conversation', async () => {
    model.script('A scene.', 'A ledger.');
    await chat.say('what is this?', await openScene());
    await chat.say('and this?', await openLedger());
    expect(offered(0)).toContain('set_color');
    expect(offered(1)).toContain('read_ledger');
    expect(offered(1)).not.toContain('set_color');
    expect(model.requests[1].replayed).toMatchObject([{ content: 'A scene.' }]);
  });

  it('actions that appear within a turn are reached by list_actions and call_action', async () => {
    const tab = await openLedger('kept safe');
    tab.site.routes['/empty'] = '<p>Nothing here</p>';
    await tab.page.goto(tab.site.url('/empty'));
    await chat.allow(tab, 'navigate');
    model.script(
      call('navigate', { url: tab.site.url() }),
      call('list_actions'),
      call('call_action', { name: 'read_ledger', args: {} }),
      'Found it.',
    );
    await chat.say('open the ledger', tab);
    expect(offered(0)).not.toContain('read_ledger');
    expect(lastResult(2)).toContain('read_ledger');
    expect(lastResult(3)).toContain('kept safe');
  });
});

describe('an interruption', () => {
  it('by Stop withdraws the approval, and the conversation goes on', async () => {
    const tab = await rig.openPlayground();
    model.script(call('set_color', { ids: [1], colors: ['blue'] }));
    await chat.start('make blob 1 blue', tab);
    await expect.poll(chat.approvals).toHaveLength(1);
    await chat.stop();
    expect(await chat.approvals()).toEqual([]);
    model.script('Left as it was.');
    expect(await chat.say('never mind', tab)).toBe('Left as it was.');
    expect(model.requests[0].said[0]).toMatch(/set_color.*CANCELLED/);
  });

  it('by killing the backend between turns loses nothing, and shows in the state', async () => {
    model.script('Noted.');
    await chat.say('My name is Ada.');
    await expect.poll(connection).toEqual({ state: 'connected' });
    await a11.kill();
    await expect.poll(connection).toMatchObject({ state: 'failed' });
    expect(await chat.say('Are you there?')).toContain(`Could not connect to ${a11.url}`);
    await a11.restart();
    await expect.poll(connection, { timeout: 60_000 }).toEqual({ state: 'connected' });

    model.script('Ada.');
    expect((await chat.goOn()).answer).toBe('Ada.');
    expect(model.requests[0].said).toEqual([
      'My name is Ada.',
      expect.stringContaining('you there?'),
    ]);
    expect(model.requests[0].replayed).toMatchObject([{ content: 'Noted.' }]);
  });

  it('by killing the backend in mid-write repeats nothing, and the model is told', async () => {
    const tab = await openLedger();
    model.script(call('read_ledger'), call('add_line'));
    await chat.start('add a line', tab);
    await expect.poll(tab.text).toBe('line\n');
    await a11.restart();
    expect(await chat.ended()).toMatch(/connection to the A11 backend .* was lost/);

    model.script('It was added.');
    expect((await chat.goOn()).answer).toBe('It was added.');
    expect(model.requests[0].results).toHaveLength(1);
    expect(model.requests[0].said.at(-1)).toMatch(/add_line {}: it may or may not have/);
    expect(await tab.text()).toBe('line\n');
  });

  it('of the extension’s background loses nothing', async () => {
    model.script('Noted.', 'Ada.');
    await chat.say('My name is Ada.');
    await rig.stopBackground();
    expect(await chat.say('Who am I?')).toBe('Ada.');
    expect(model.requests[1].said).toEqual(['My name is Ada.', 'Who am I?']);
  });
});

it('a conversation begun directly goes on through the backend', async () => {
  await rig.background.updateA11({ on: false });
  await chooseModel(rig, model);
  model.script('Noted.', 'Ada.');
  await chat.say('My name is Ada.');
  await rig.background.updateA11({ on: true });
  expect(await chat.say('Who am I?')).toBe('Ada.');
  expect(model.requests[1].headers['user-agent']).toContain('ollama-python');
  expect(model.requests[1].said[0]).toContain('My name is Ada.');
});
