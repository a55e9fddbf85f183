import { z } from 'zod';
import type { BackgroundContext, Frame, HandedFile } from '../../../action/background-context';
import { defineAction } from '../../../action/define';
import { limits } from '../../../action/limits';
import { Refusal } from '../../../action/status';
import { ref } from './arguments';
import type { putFiles, stageFile } from './put-files';
import { followedInTab } from './tab/in-tab';

/** In characters of base64, so a multiple of four. */
const PIECE = 4_000_000;

function pick(handed: readonly HandedFile[], names: string[] | undefined): HandedFile[] {
  const available = handed.map(({ name }) => name);
  const files = [...new Set(names ?? available)].map((name) =>
    handed.find((file) => file.name === name),
  );
  if (files.length === 0 || !files.every((file) => file !== undefined)) {
    const have =
      available.length > 0
        ? `These are: ${available.join(', ')}.`
        : 'There are none: ask them to attach one.';
    throw new Refusal(
      'NOT_FOUND',
      `Only files that the person handed over can be uploaded. ${have}`,
    );
  }
  const bytes = files.reduce(
    (sum, { data }) => sum + (data.length * 3) / 4 - (data.slice(-2).split('=').length - 1),
    0,
  );
  if (bytes > limits.uploadBytes) {
    throw new Refusal('RESOURCE_EXHAUSTED', `One call may upload ${limits.uploadBytes / 1e6} MB.`);
  }
  return files;
}

async function stage(frame: Frame, { name, data }: HandedFile): Promise<void> {
  for (let piece = 0; piece === 0 || piece * PIECE < data.length; piece++) {
    const part = data.slice(piece * PIECE, (piece + 1) * PIECE);
    await frame.run<typeof stageFile>('page', 'stage_file', { name, piece, data: part });
  }
}

export const upload = defineAction({
  name: 'upload',
  description: 'Give files the user supplied to a file input or drop zone.',
  effect: 'write',
  input: z.object({
    ref,
    files: z.array(z.string()).min(1).optional().describe('Names; default all.'),
  }),
  async prepare({ ref, files: names }, context: BackgroundContext) {
    const files = pick(context.files, names);
    const frame = await context.tabs.frame();
    const labels = files.map(({ name, mediaType }) => ({ name, mediaType }));
    const plan = followedInTab(
      frame,
      await frame.prepare<typeof putFiles>('page', 'put_files', { ref, files: labels }),
    );
    return {
      ...plan,
      async commit(context: BackgroundContext) {
        for (const file of files) await stage(frame, file);
        return plan.commit(context);
      },
    };
  },
});
