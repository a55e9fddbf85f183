import { expect, test } from 'vitest';
import { useAccount } from '../../e2e/bridge/use-account';
import { firstPack } from '../../fixtures/first-pack';

function check(content) {
  const account = useAccount();
  account.write('pack.json', content);
  return account.run(['pack', 'check', 'pack.json']);
}

test('a good file is described with its derived effect and its steps', async () => {
  const { code, stdout, stderr } = await check(firstPack.text);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toContain(
    'Works on any site that you have turned on, where the page has form#booking',
  );
  expect(stdout).toContain('book_workshop (write)');
  expect(stdout).toContain('  click button "Book"');
});

test('each fault has a line of its own, and the names that the extension keeps are refused', async () => {
  const broken = firstPack.text
    .replace('book_workshop', 'list_actions')
    .replace('"click"', '"clik"');
  const { code, stdout, stderr } = await check(broken);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringMatching(/^pack.json: Line 9, .*list_actions is the name of a built-in/),
    expect.stringMatching(/^pack.json: Line 35, .*"clik" is not a built-in/),
  ]);
});

test.each([
  [
    'in another encoding',
    Buffer.from(firstPack.text.replace('Clay', 'Café'), 'latin1'),
    /not UTF-8/,
  ],
  ['that is too large', 'é'.repeat(2_000_000), /may be 1 MB/],
])('a file %s is refused with that cause', async (_, content, cause) => {
  expect(await check(content)).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
});

test('--pack refuses a broken file, or two of one name, before it looks for a browser', async () => {
  const account = useAccount();
  const [good, bad] = [account.write('good.json', firstPack.text), account.write('bad.json', '{')];
  const launch = (...files) =>
    account.run([
      'mcp',
      '--launch',
      '--executable',
      'absent',
      ...files.flatMap((file) => ['--pack', file]),
    ]);
  expect(await launch(good, bad)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/bad.json: Line 1/),
  });
  expect(await launch(good, good)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/two files/),
  });
});
