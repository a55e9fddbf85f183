import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { lookup } from 'mrmime';
import type { HandedFile } from '../action/background-context';
import { isJsonObject, type JsonObject } from '../action/json';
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

/** The `files` argument of each upload in a call, be it a step of `batch` or inside `call_action`. */
function uploadsIn(call: unknown, depth = 0): unknown[] {
  if (typeof call !== 'object' || call === null || depth > limits.argumentDepth) return [];
  const { name, action, args } = call as JsonObject;
  if ((name ?? action) === 'upload') return [isJsonObject(args) ? args.files : undefined];
  return Object.values(call).flatMap((part) => uploadsIn(part, depth + 1));
}

/** Reads the offered files that a call uploads. One that names none gets no folder's files. */
export async function handOver(
  paths: string[],
  call: { name: string; args: unknown },
): Promise<HandedFile[]> {
  const uploads = uploadsIn(call);
  if (uploads.length === 0) return [];
  const names = new Set(uploads.flat());
  const wanted = [...(await offeredFiles(paths))].filter(
    ([name, path]) => names.has(name) || (names.has(undefined) && paths.includes(path)),
  );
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
