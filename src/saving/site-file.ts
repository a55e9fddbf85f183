import { isReserved } from '../broker/built-in';
import { installedPacks } from '../broker/installed';
import { packCommands } from '../broker/pack-commands';
import { type FileAction, FORMAT_VERSION, type PackFile } from '../pack-files/format';
import { indexByOrigin } from '../pack-files/origins';
import { actionOfDraft } from './action-of-draft';
import type { Draft } from './draft';

const IDENTIFIER = /^[a-z][a-z0-9_]{0,47}$/;

/** The action of this name among the packs that are on for a site. */
export function installedAction(
  origin: string,
  name: string,
): { pack: string; action: FileAction } | undefined {
  const packs = indexByOrigin(installedPacks().filter(({ enabled }) => enabled))(origin);
  return packs.flatMap(({ file }) =>
    file.actions.flatMap((action) => (action.name === name ? { pack: file.name, action } : [])),
  )[0];
}

function newFile(origin: string): PackFile {
  const { host } = new URL(origin);
  const stem = `saved.${host.replace(/[^a-z0-9.-]/g, '_').slice(0, 64)}`;
  let name = stem;
  for (let count = 2; installedPacks().some((pack) => pack.name === name); count++)
    name = `${stem}-${count}`;
  const description = `The actions that you saved on ${host}.`;
  return { format: FORMAT_VERSION, name, description, origins: [origin], actions: [] };
}

/** The file that a draft goes into. */
export function fileFor({ origin, repairs }: Draft): PackFile {
  const pack = installedPacks().find(({ name, file }) =>
    repairs ? name === repairs.pack : name.startsWith('saved.') && `${file.origins}` === origin,
  );
  if (repairs && !pack) throw new Error(`The pack ${repairs.pack} is no longer installed.`);
  // Installing would switch all its other actions on again.
  if (pack?.enabled === false)
    throw new Error(`The pack ${pack.name} is switched off. Switch it on in the settings first.`);
  return pack?.file ?? newFile(origin);
}

export async function saveDraft(draft: Draft): Promise<void> {
  const action = actionOfDraft(draft);
  const { name } = action;
  const odd = [name, ...Object.keys(action.args)].find((each) => !IDENTIFIER.test(each));
  if (odd !== undefined) {
    const rule = 'use up to 48 lower-case letters, digits and _, starting with a letter';
    throw new Error(`"${odd}" cannot be a name: ${rule}.`);
  }
  if (isReserved(name) || (!draft.repairs && installedAction(draft.origin, name)))
    throw new Error(`This site already has an action called ${name}. Choose another name.`);
  const file = fileFor(draft);
  const place = file.actions.findIndex((each) => each.name === name);
  const actions = place < 0 ? [...file.actions, action] : file.actions.with(place, action);
  await packCommands.installPack(`${JSON.stringify({ ...file, actions }, null, 2)}\n`);
}
