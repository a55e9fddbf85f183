import { createHash } from 'node:crypto';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { serve } from '../../harness';
import { Account } from '../bridge/account';

const page = `<label>Papers <input type=file multiple hidden onchange="report(files)"></label>
  <label>Photo <input type=file accept="image/*"></label>
  <div style="height:80px" ondragover="event.preventDefault()" ondrop="event.preventDefault(); report(event.dataTransfer.files)">Drop here</div>
  <p>Elsewhere</p><script>async function report(files) {
    for (const file of [...files]) await fetch('/received?' + file.name, { method: 'POST', body: file });
  }</script>`;

const large = Buffer.alloc(4_000_001, 'abcdefg');
const digest = (bytes) => createHash('sha256').update(bytes).digest('hex');
const account = new Account();
let received = {};
let site: Awaited<ReturnType<typeof serve>>;
let session: Awaited<ReturnType<Account['mcp']>>;

beforeAll(async () => {
  site = await serve({
    '/': page,
    async '/received'(request, response) {
      received[request.url.split('?')[1]] = digest(Buffer.concat(await request.toArray()));
      response.end();
    },
  });
  const files = [account.write('note.txt', 'Hello'), account.write('large.bin', large)];
  session = await account.mcp([
    '--launch',
    ...(await account.launchFlags(inject('browser'))),
    ...['--allow', site.origin],
    ...files.flatMap((file) => ['--files', file]),
  ]);
  await session.call('navigate', { url: site.url() });
});

afterAll(async () => {
  await account.close();
  site.close();
});

async function upload(query, files) {
  received = {};
  return session.call('upload', { ref: await session.find(query), files });
}

test('two files arrive whole through a hidden input', async () => {
  await upload('Papers', ['note.txt', 'large.bin']);
  await expect
    .poll(() => received)
    .toEqual({ 'note.txt': digest('Hello'), 'large.bin': digest(large) });
});

test('a file is dropped on a drop zone', async () => {
  await upload('Drop here', ['note.txt']);
  await expect.poll(() => received).toEqual({ 'note.txt': digest('Hello') });
});

test('a file of the wrong kind, one not handed over, and a place that takes none are refused', async () => {
  expect((await upload('Photo', ['note.txt'])).text).toContain('takes image/*');
  expect((await upload('Papers', ['other.txt'])).isError).toBe(true);
  expect((await upload('Elsewhere', ['note.txt'])).text).toContain('takes no dropped files');
});
