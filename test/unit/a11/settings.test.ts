import 'fake-indexeddb/auto';
import { expect, it, vi } from 'vitest';
import { exposureOf } from '../../../src/backends/a11/address';
import { a11Commands, chooseA11 } from '../../../src/backends/a11/backend';

const { a11Settings, updateA11, testA11 } = a11Commands;
// Every connection begins with a request, and none leaves this process.
const requests = vi.fn().mockRejectedValue(new TypeError('Failed to fetch'));
vi.stubGlobal('fetch', requests);

it('no backend is set up by default', async () => {
  expect(await a11Settings()).toMatchObject({ on: false, url: '', allowedTools: [] });
  expect(await chooseA11()).toBeUndefined();
});

it.each(['http://127.0.0.1:1', '127.0.0.1:1', 'ws://me:secret@127.0.0.1', 'ws://127.0.0.1/#a'])(
  'the address %s is refused, and the settings stay',
  async (url) => {
    const before = await a11Settings();
    await expect(updateA11({ url, model: 'other' })).rejects.toThrow('address of an A11 backend');
    expect(await a11Settings()).toEqual(before);
  },
);

it.each([
  ['ws://127.0.0.1:9010/a', false],
  ['ws://LOCALHOST', false],
  ['ws://[::1]:1', false],
  ['wss://a11.example', false],
  ['ws://a11.example', true],
  ['ws://127.0.0.1.example', true],
  ['ws://192.0.2.7', true],
])('whether %s exposes what is sent is %s', (url, exposed) => {
  expect(exposureOf(url) !== undefined).toBe(exposed);
});

it('nothing goes over plain ws:// to another machine until the person accepts it', async () => {
  await updateA11({ on: true, url: 'ws://a11.example', model: 'm' });
  expect((await chooseA11()).missing).toMatch(/unencrypted until you accept/);
  await expect(testA11()).rejects.toThrow('unencrypted');
  expect(requests).not.toHaveBeenCalled();

  await updateA11({ exposureAccepted: true });
  expect((await chooseA11()).missing).toBeUndefined();
  expect(requests).toHaveBeenCalledOnce();
  await updateA11({ on: false });
});

it('the key, the allowed tools and the acceptance stay with their address', async () => {
  const granted = { allowedTools: ['search'], exposureAccepted: true };
  await updateA11({ url: 'ws://one.example', key: 'sk-1', ...granted });
  expect(await a11Settings()).toMatchObject({ hasKey: true, ...granted });
  await updateA11({ baseUrl: 'https://elsewhere.example' });
  expect((await a11Settings()).hasKey).toBe(false);
  await updateA11({ url: 'ws://two.example', baseUrl: '' });
  expect(await a11Settings()).toMatchObject({
    hasKey: false,
    allowedTools: [],
    exposureAccepted: false,
  });
});
