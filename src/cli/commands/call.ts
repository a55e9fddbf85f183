import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isJsonObject } from '../../action/json';
import { limits } from '../../action/limits';
import { Refusal } from '../../action/status';
import type { CallResult } from '../../broker/contract';
import { exitCodeOf, exitCodes } from '../exit';
import { Misuse, parseFlags } from '../flags';
import { log, print } from '../output';
import { connectShell, shellFlags } from '../shell-client';

const flags = {
  ...shellFlags,
  files: { type: 'string', multiple: true },
  output: { type: 'string' },
} as const;

async function readStdin(): Promise<string> {
  let text = '';
  for await (const chunk of process.stdin.setEncoding('utf8')) {
    text += chunk;
    if (text.length > limits.argumentBytes) {
      const limit = `${limits.argumentBytes / 1e6} MB`;
      throw new Refusal('RESOURCE_EXHAUSTED', `The arguments are over the limit of ${limit}.`);
    }
  }
  return text;
}

function parseArguments(json: string): unknown {
  let args: unknown;
  try {
    args = JSON.parse(json);
  } catch (error) {
    throw new Misuse(`The arguments are not JSON: ${(error as Error).message}`);
  }
  if (isJsonObject(args)) return args;
  throw new Misuse('The arguments must be a JSON object, such as {"ref": "e12"}.');
}

/** Gives the paths. `output` names the last picture, which is the only one outside a batch. */
function savePictures({ images }: CallResult, output?: string): string[] {
  return images.map(({ mediaType, data }, index) => {
    const path =
      (index === images.length - 1 && output) ||
      join(mkdtempSync(join(tmpdir(), 'siterig-picture-')), mediaType.replace('/', '.'));
    writeFileSync(path, data, 'base64');
    return path;
  });
}

export async function run(words: string[]): Promise<number> {
  const { values, positionals } = parseFlags(words, flags, 2);
  const [name, json = '{}'] = positionals;
  if (!name) throw new Misuse('Name an action. "siterig actions" lists them.');
  const args = parseArguments(json === '-' ? await readStdin() : json);
  const files = values.files
    ? await (await import('../files')).handOver(values.files, { name, args })
    : [];

  const connection = await connectShell(values);
  const result = await connection.request('call', { name, args, files }, { onProgress: log });
  const { value, cursor, status, text } = result;
  const pictures = savePictures(result, values.output);
  if (values.json) print(JSON.stringify({ value, cursor, status, pictures }));
  else if (!status)
    print([text, ...pictures.map((path) => `Saved the picture as ${path}`)].join('\n'));
  if (!status) return exitCodes.done;
  log(`siterig: ${text}`);
  return exitCodeOf(status.code);
}
