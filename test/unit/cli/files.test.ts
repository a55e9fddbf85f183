import { mkdirSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { handOver } from '../../../src/cli/files';
import { useAccount } from '../../e2e/bridge/use-account';

const upload = (files?) => ({ name: 'upload', args: { files } });

function outbox() {
  const account = useAccount();
  const folder = join(account.folder, 'outbox');
  mkdirSync(folder);
  account.write('outbox/report.pdf', 'report');
  return { account, folder };
}

test('a call gets the offered files that it names, also in a step', async () => {
  const { account, folder } = outbox();
  account.write('outbox/other.txt', 'other');
  const args = { steps: [{ action: 'upload', args: { files: ['report.pdf'] } }] };
  expect(await handOver([folder], { name: 'batch', args })).toEqual([
    { name: 'report.pdf', mediaType: 'application/pdf', data: btoa('report') },
  ]);
});

test("an upload that names no file gets those given one by one, and no folder's", async () => {
  const { account, folder } = outbox();
  const single = account.write('single.txt', 'single');
  expect(await handOver([folder, single], upload())).toMatchObject([{ name: 'single.txt' }]);
});

test('a path, a link or a hidden file is not handed over', async () => {
  const { account, folder } = outbox();
  const outside = account.write('private.txt', 'private');
  account.write('outbox/.hidden', 'hidden');
  symlinkSync(outside, join(folder, 'link.txt'));
  const files = [outside, '../private.txt', 'link.txt', '.hidden'];
  expect(await handOver([folder], upload(files))).toEqual([]);
  expect(await handOver([], upload(files))).toEqual([]);
});

test('files that add up to over 50 MB are refused', async () => {
  const { account, folder } = outbox();
  for (const name of ['a', 'b']) truncateSync(account.write(`outbox/${name}`, ''), 25_000_001);
  await expect(handOver([folder], upload(['a', 'b']))).rejects.toThrow('limit of 50 MB');
});
