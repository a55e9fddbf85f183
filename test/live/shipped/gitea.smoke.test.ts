import { expect, onTestFinished, test } from 'vitest';
import { useRig } from '../../harness';
import { startGitea } from '../servers/gitea';

const rig = useRig();

test('an issue is opened, commented on and read in a real Gitea', async () => {
  const gitea = await startGitea();
  onTestFinished(gitea.stop);
  await gitea.api('/user/repos', { name: 'kiln', private: true });
  const tab = await rig.open(gitea.url);
  await gitea.signIn(tab.page);
  const repo = 'tester/kiln';
  await tab.run('gitea_create_issue', { repo, title: 'Too cold' });
  await tab.run('gitea_comment', { repo, number: 1, body: 'Still so.' });
  expect(await gitea.api(`/repos/${repo}/issues/1/comments`)).toMatchObject([
    { body: 'Still so.' },
  ]);
  expect(await tab.run('gitea_read_issue', { repo, number: 1 })).toMatch(/Too cold.*Still so/s);
});
