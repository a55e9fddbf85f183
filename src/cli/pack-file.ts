import { createReadStream } from 'node:fs';
import { arrayBuffer } from 'node:stream/consumers';
import { toStatus } from '../action/status';
import { type PackView, packCommands } from '../broker/pack-commands';
import { decodePackFile, LARGEST_FILE_BYTES } from '../pack-files/text';
import { Misuse } from './flags';

/** Checks a file with the extension's own code. Rejects with a line for each fault. */
export async function checkPackFile(path: string): Promise<{ text: string; pack: PackView }> {
  const bytes = await arrayBuffer(createReadStream(path, { end: LARGEST_FILE_BYTES })).catch(
    (error) => {
      throw new Misuse(`There is no file to read at ${path} (${error.code}).`);
    },
  );
  try {
    const text = decodePackFile(bytes);
    return { text, pack: await packCommands.previewPack(text) };
  } catch (error) {
    throw new Error(toStatus(error).message.replace(/^/gm, () => `${path}: `));
  }
}

/** The texts of the files that `--pack` names. */
export async function packsToInstall(paths: string[]): Promise<string[]> {
  const texts = new Map<string, string>();
  for (const path of paths) {
    const { text, pack } = await checkPackFile(path);
    if (texts.has(pack.name))
      throw new Misuse(`--pack: two files hold a pack called ${pack.name}.`);
    texts.set(pack.name, text);
  }
  return [...texts.values()];
}
