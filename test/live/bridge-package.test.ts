import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/outputs';
import { useAccount } from '../e2e/bridge/use-account';
import { serve } from '../harness';
import { call, startStandIn } from '../stand-ins/stand-in';

function npm(cwd, ...args) {
  return execFileSync('npm', [...args, '--no-audit', '--no-fund'], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** The git URL gives what is committed, not what is in the working tree. */
const sources = {
  'npm pack': (folder) =>
    join(folder, npm(root, 'pack', '--pack-destination', folder).trim().split('\n').at(-1)),
  'a git URL': () => `git+${pathToFileURL(root)}`,
};

test.each(Object.keys(sources))(
  'installed from %s, siterig ask completes a turn',
  async (source) => {
    const account = useAccount();
    account.write('package.json', '{}');
    npm(account.folder, 'install', sources[source](account.folder));
    const modules = join(account.folder, 'node_modules');
    expect(readdirSync(modules).filter((name) => !name.startsWith('.'))).toEqual(['siterig']);
    account.command = [join(modules, '.bin', 'siterig')];

    const site = await serve({ '/': '<h1>Apples cost 3</h1>' });
    const model = await startStandIn('ollama');
    onTestFinished(() => [site, model].forEach((server) => void server.close()));
    model.script(call('read_page'), ({ results }) => results[0].match(/cost \d/)[0]);
    const flags = await account.launchFlags(inject('browser'));
    const question = ['ask', 'How much?', '--url', site.url(), '--provider', 'ollama'];
    const result = await account.run([
      ...question,
      '--model',
      model.model,
      '--base-url',
      model.baseUrl,
      ...flags,
    ]);
    expect(result).toMatchObject({ code: 0, stdout: 'cost 3\n' });
    expect((await account.run(['doctor'])).code).toBe(0);
  },
);
