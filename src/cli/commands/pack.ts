import { toStatus } from '../../action/status';
import type { PackView } from '../../broker/pack-commands';
import { placesInWords } from '../../pack-files/places';
import { exitCodes } from '../exit';
import { Misuse, parseFlags } from '../flags';
import { log, print } from '../output';
import { checkPackFile } from '../pack-file';

function inWords(pack: PackView): string {
  const actions = pack.actions.flatMap(({ name, effect, description, steps }) => [
    `\n${name} (${effect}): ${description}`,
    ...steps.map((step) => `  ${step}`),
  ]);
  return [`${pack.name}: ${pack.description}`, placesInWords(pack), ...actions].join('\n');
}

export async function run(words: string[]): Promise<number> {
  const [verb, path] = parseFlags(words, {}, 2).positionals;
  if (verb !== 'check' || !path) throw new Misuse('Write it as "siterig pack check FILE".');
  try {
    print(inWords((await checkPackFile(path)).pack));
    return exitCodes.done;
  } catch (error) {
    if (error instanceof Misuse) throw error;
    toStatus(error).message.split('\n').forEach(log);
    return exitCodes.failed;
  }
}
