import { expect, test } from 'vitest';
import { useRig } from '../../harness';
import { freePort } from '../../live/servers/free-port';
import { useAccount } from './use-account';

const rig = useRig();

test('a malformed, wrong or unawaited code pairs nothing, and says why', async () => {
  const port = await freePort();
  const wrong = `siterig-${port}-${'0'.repeat(32)}`;
  await expect(rig.background.pair('hello')).rejects.toThrow('not a pairing code');
  await expect(rig.background.pair(wrong)).rejects.toThrow('Nothing is waiting');
  await useAccount()
    .start(['pair', '--port', String(port)])
    .firstLine();
  await expect(rig.background.pair(wrong)).rejects.toThrow('The code is wrong');
  expect(await rig.background.pairings()).toEqual([]);
  expect(await rig.control.evaluate(() => chrome.alarms.getAll())).toEqual([]);
});

test('the options page pairs a client that started first, lists it and revokes it', async () => {
  const account = useAccount();
  const session = await account.mcp([], 'Early client');
  expect(await session.names()).not.toContain('list_tasks');

  const options = await rig.openExtensionPage('/options.html');
  const shown = () => options.evaluate(() => document.body.textContent);
  await expect.poll(shown).toContain('Pairing code');
  const paired = await account.pair((code) =>
    options.evaluate((code) => {
      const input = document.querySelector('[name=pairing-code]');
      input.focus();
      document.execCommand('insertText', false, code);
      input.form.requestSubmit();
    }, code),
  );
  expect(paired.code).toBe(0);
  await expect.poll(shown).toContain('In use by Early client.');
  await expect.poll(() => session.changes).toBeGreaterThan(0);
  // A client that ignores the change still finds everything.
  expect((await session.call('list_actions')).text).toContain('list_tasks');
  expect((await session.call('call_action', { name: 'list_tasks' })).isError).toBeUndefined();
  expect((await account.run(['doctor'])).stdout).toMatch(
    /ok +Paired browser +connected.*Early client/,
  );

  await options.evaluate(() => document.querySelector('[aria-label^=Revoke]').click());
  await expect.poll(() => rig.background.pairings()).toEqual([]);
  await expect
    .poll(async () => (await session.call('list_tasks'))._meta)
    .toEqual({ status: 'UNAVAILABLE' });
  await expect(rig.background.pair(paired.pairingCode)).rejects.toThrow('used up');
});
