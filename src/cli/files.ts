import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { lookup } from 'mrmime';
import type { HandedFile } from '../action/background-context';
import { limits } from '../action/limits';
import { Refusal } from '../action/status';
import { Misuse } from './flags';

/**
 * The paths that `--files` offers, by file name. A name from a model is only ever looked up here, and
 * never becomes a path. A folder offers what lies directly in it, without hidden files and links.
 */
export async function offeredFiles(paths: string[]): Promise<Map<string, string>> {
  const offered = new Map<string, string>();
  for (const path of paths) {
    const found = await stat(path).catch(() => undefined);
    if (!found?.isFile() && !found?.isDirectory()) {
      throw new Misuse(`--files: there is no file or folder at ${path}.`);
    }
    const files = found.isFile()
      ? [path]
      : (await readdir(path, { withFileTypes: true }))
          .filter((entry) => entry.isFile() && !entry.name.startsWith('.'))
          .map(({ name }) => join(path, name));
    for (const file of files) {
      const earlier = offered.get(basename(file)) ?? file;
      if (earlier !== file) throw new Misuse(`--files: ${earlier} and ${file} have the same name.`);
      offered.set(basename(file), file);
    }
  }
  return offered;
}

/** What `upload` is asked for, also as a step of `batch` or through `call_action`. */
function namedFiles(args: unknown, depth = 0): unknown[] {
  if (typeof args !== 'object' || args === null || depth > limits.argumentDepth) return [];
  return Object.entries(args).flatMap(([key, value]) =>
    key === 'files' ? value : namedFiles(value, depth + 1),
  );
}

/** Reads the offered files that a call names. */
export async function handOver(paths: string[], args: unknown): Promise<HandedFile[]> {
  const names = new Set(namedFiles(args));
  if (names.size === 0) return [];
  const wanted = [...(await offeredFiles(paths))].filter(([name]) => names.has(name));
  let bytes = 0;
  for (const [, path] of wanted) bytes += (await stat(path)).size;
  if (bytes > limits.uploadBytes) {
    const limit = `${limits.uploadBytes / 1e6} MB`;
    throw new Refusal(
      'RESOURCE_EXHAUSTED',
      `The files are over the limit of ${limit} in one call.`,
    );
  }
  return Promise.all(
    wanted.map(async ([name, path]) => ({
      name,
      mediaType: lookup(name) ?? 'application/octet-stream',
      data: await readFile(path, 'base64'),
    })),
  );
}
