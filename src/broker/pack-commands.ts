import { dequal } from 'dequal/lite';
import { effectOf, stepsInWords } from '../pack-files/abilities';
import type { PackFile } from '../pack-files/format';
import { parsePackFile } from '../pack-files/parse';
import { isReserved } from './built-in';
import { builtIns, installedPacks, setPack } from './installed';

/** What a pack can do, as the person is shown it before and after installing. */
export type PackView = Pick<
  PackFile,
  'name' | 'description' | 'origins' | 'paths' | 'recognise'
> & {
  actions: { name: string; description: string; effect: 'read' | 'write'; steps: string[] }[];
};

export type PackPreview = PackView & {
  /** One of its name is installed. */
  replaces: boolean;
  /** That one differs, so it would lose its grants. */
  changes: boolean;
};

/** Changes come under the topic `packs`. A broken file rejects, with a line for each fault. */
export type PackCommands = {
  packs(): Promise<(PackView & { enabled: boolean })[]>;
  packText(name: string): Promise<string>;
  /** Checks a file and installs nothing. */
  previewPack(text: string): Promise<PackPreview>;
  /** Replaces any pack of the same name. If its content differs, its actions go back to asking. */
  installPack(text: string, enabled?: boolean): Promise<PackView>;
  enablePack(name: string, enabled: boolean): Promise<void>;
  deletePack(name: string): Promise<void>;
};

function viewOf({ name, description, origins, paths, recognise, actions }: PackFile): PackView {
  const shown = actions.map((action) => ({
    name: action.name,
    description: action.description,
    effect: effectOf(action, builtIns),
    steps: stepsInWords(action),
  }));
  return { name, description, origins, paths, recognise, actions: shown };
}

function parse(text: string): PackFile {
  return parsePackFile(text, builtIns, isReserved);
}

function installed(name: string): ReturnType<typeof installedPacks>[number] {
  const pack = installedPacks().find((each) => each.name === name);
  if (!pack) throw new Error(`No pack called ${name} is installed.`);
  return pack;
}

export const packCommands: PackCommands = {
  packs: async () => installedPacks().map(({ file, enabled }) => ({ ...viewOf(file), enabled })),
  packText: async (name) => installed(name).text,
  async previewPack(text) {
    const file = parse(text);
    const earlier = installedPacks().find(({ name }) => name === file.name);
    return {
      ...viewOf(file),
      replaces: !!earlier,
      changes: !!earlier && !dequal(earlier.file, file),
    };
  },
  async installPack(text, enabled = true) {
    const file = parse(text);
    await setPack(file.name, { name: file.name, text, file, enabled });
    return viewOf(file);
  },
  enablePack: async (name, enabled) => setPack(name, { ...installed(name), enabled }),
  deletePack: (name) => setPack(name),
};
