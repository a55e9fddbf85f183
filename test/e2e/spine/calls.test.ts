import { expect, test } from 'vitest';
import { openCounter } from '../../fixtures/counter-site';
import { useRig } from '../../harness';

const rig = useRig();

const lastEntry = async () => (await rig.background.log({ limit: 1 }))[0];

test('a string that is exactly a number stands for it, and nothing else does', async () => {
  const tab = await openCounter(rig);
  for (const by of ['a bit left', '', null, ' 1', '0x10', '1e999', true, [1]]) {
    expect((await tab.call('add', { by })).status.code, JSON.stringify(by)).toBe(
      'INVALID_ARGUMENT',
    );
  }
  expect((await tab.call('add', { by: 1, times: 2 })).status.message).toMatch(/no argument times/);
  expect(await tab.count()).toBe(0);
  expect(await tab.run('add', { by: '-2.5' })).toEqual({ count: -2.5 });
});

test('a string that is exactly a list stands for it', async () => {
  const tab = await openCounter(rig);
  await tab.page.evaluate(
    `serve([read('echo', ({ ids }) => ids, kit.z.object({ ids: kit.z.array(kit.z.int()) }))])`,
  );
  expect(await tab.run('echo', { ids: '[2, "3"]' })).toEqual([2, 3]);
  for (const ids of ['2, 3', '[2', 'null'])
    expect((await tab.call('echo', { ids })).status.code).toBe('INVALID_ARGUMENT');
});

test('arguments pass just below their limits and are refused above them', async () => {
  const tab = await openCounter(rig);
  await tab.run('add', { by: 1, note: 'x'.repeat(999_000) });
  expect((await tab.call('add', { by: 1, note: 'é'.repeat(501_000) })).status.message).toMatch(
    /1 MB/,
  );
  const nested = JSON.parse(`${'['.repeat(40)}${']'.repeat(40)}`);
  expect((await tab.call('add', { by: 1, note: nested })).status.message).toMatch(/32 deep/);
  expect(await tab.count()).toBe(1);
});

test('a long result arrives whole through its cursors, across a restart', async () => {
  const tab = await openCounter(rig);
  const whole = Array.from({ length: 4000 }, (_, line) => `Line ${line} 🙂`).join('\n');
  await tab.page.evaluate(`serve([read('long', () => ${JSON.stringify(whole)})])`);
  let result = await tab.call('long');
  let received = result.value;
  await rig.stopBackground();
  while (result.cursor) {
    expect(result.text.split('\n').at(-1)).toContain(`cursor=${result.cursor}`);
    expect(result.value.length).toBeLessThanOrEqual(16_000);
    result = await tab.call('read_page', { cursor: result.cursor });
    received += result.value;
  }
  expect(received).toBe(whole);
});

test('the log has each call with its caller, site, decision, narration, result and duration', async () => {
  const tab = await openCounter(rig);
  await tab.run('add', { by: 1 });
  expect(await lastEntry()).toMatchObject({
    caller: { name: 'You' },
    site: tab.origin,
    action: 'add',
    args: { by: 1 },
    decision: 'by hand',
    intent: { summary: 'Add 1' },
    narration: ['Whispered to the person'],
    value: { count: 1 },
    milliseconds: expect.any(Number),
  });
  await tab.call('no_such_action');
  expect(await lastEntry()).toMatchObject({
    action: 'no_such_action',
    status: { code: 'NOT_FOUND' },
  });
  expect(await rig.background.log({ filter: 'no_SUCH', limit: 9 })).toHaveLength(1);
  await rig.background.clearLog();
  expect(await rig.background.log({ limit: 9 })).toEqual([]);
});

test('a password under a misspelt argument is not logged', async () => {
  const tab = await rig.open('<input type="password">');
  expect((await tab.call('fill', { ref: 'e1', text: 'hunter2' })).status.code).toBe(
    'INVALID_ARGUMENT',
  );
  expect(JSON.stringify(await lastEntry())).not.toContain('hunter2');
});

test('a write that a restart cuts short is not run again, and says that its outcome is unknown', async () => {
  const tab = await openCounter(rig);
  await tab.page.evaluate(
    `serve([write('slow', () => ({ summary: 'Slow', commit: () => new Promise(() => count++) }))])`,
  );
  tab.call('slow').catch(() => {});
  await expect.poll(tab.count).toBe(1);
  await rig.stopBackground();
  expect((await lastEntry()).status).toMatchObject({ code: 'UNKNOWN' });
  expect(await tab.run('peek')).toEqual({ count: 1 });
});

test('a write whose page goes away says that its outcome is unknown', async () => {
  const tab = await openCounter(rig);
  await tab.page.evaluate(
    `serve([write('leave', () => ({ summary: 'Leave', commit: () => new Promise(() => location.assign('/plain')) }))])`,
  );
  expect((await tab.call('leave')).status.code).toBe('UNKNOWN');
});

test('an action that hangs ends at the time limit, is told so, and holds up no other', async () => {
  const tab = await openCounter(rig);
  await tab.page.evaluate(
    `serve([read('hang', (_, { signal }) => new Promise(() => (signal.onabort = () => (window.told = true))))])`,
  );
  const hanging = tab.call('hang');
  expect(await tab.run('add', { by: 1 })).toEqual({ count: 1 });
  expect((await hanging).status).toEqual({
    code: 'DEADLINE_EXCEEDED',
    message: expect.stringContaining('30 s'),
  });
  await expect.poll(() => tab.page.evaluate('window.told')).toBe(true);
});

test('undo takes back the latest edit first, and refuses one that has been changed since', async () => {
  const tab = await openCounter(rig);
  const first = await tab.call('add', { by: 1 });
  await tab.call('add', { by: 10 });
  await expect(rig.background.undo(first.callId)).rejects.toThrow(/changed since/);
  expect(await tab.run('undo')).toBe('Undone: Add 10');
  await rig.background.undo(first.callId);
  expect(await tab.count()).toBe(0);
  await expect(rig.background.undo(first.callId)).rejects.toThrow(/no edit to undo/);
});

test('undo refuses an edit to a page that has been reloaded', async () => {
  const tab = await openCounter(rig);
  const { callId } = await tab.call('add', { by: 1 });
  await tab.page.reload();
  await expect(rig.background.undo(callId)).rejects.toThrow(/reloaded/);
});

test('a saved task can be undone after a restart, unless the person has ticked it off', async () => {
  const tab = await rig.open('<p>Any page</p>');
  const kept = await tab.call('save_task', { title: 'Keep' });
  const dropped = await tab.call('save_task', { title: 'Drop' });
  await rig.background.tickTask((await rig.background.tasks())[1].id, true);
  await rig.stopBackground();
  await rig.background.undo(dropped.callId);
  await expect(rig.background.undo(kept.callId)).rejects.toThrow(/ticked off/);
  expect(await rig.background.tasks()).toMatchObject([{ title: 'Keep', done: true }]);
});
