import { afterAll, expect, it } from 'vitest';
import { useRig } from '../../harness';
import { startA11 } from '../servers/a11';
import { startOllama } from '../servers/ollama';
import { useA11Chat } from './chat';

const ollama = await startOllama('small');
const a11 = await startA11();
afterAll(() => Promise.all([ollama.stop(), a11.stop()]));
const rig = useRig();
const chat = useA11Chat(rig, a11, { model: ollama.model, baseUrl: ollama.url });

it('a real model behind the backend answers in the sidebar', async () => {
  await chat.begin('Say hello.');
  await chat.ended(480_000);
  expect((await chat.entries()).at(-1)).toMatchObject({
    kind: 'reply',
    text: expect.stringMatching(/\w/),
  });
  const [round] = await rig.background.log({ limit: 1 });
  expect(round.detail.outputTokens).toBeGreaterThan(0);
});
