import { dequal } from 'dequal/lite';
import { describeAction } from '../action/description';
import { SUBMIT_FORM } from '../action/plan';
import { actionsUsed, type BuiltIns } from '../pack-files/abilities';
import { compileAction } from '../pack-files/compile';
import type { PackFile } from '../pack-files/format';
import { coversPath, indexByOrigin, reaches } from '../pack-files/origins';
import { revokeGrants } from '../store/callers';
import { announcePacks, deletePack, putPack, type StoredPack, storedPacks } from '../store/packs';
import { allSites, updateSite } from '../store/sites';
import { builtInOffers, isReserved, type Offer } from './built-in';

export type InstalledPack = StoredPack<PackFile>;

const packs = new Map<string, InstalledPack>();
const compiled = new WeakMap<PackFile, Offer[]>();
let packsOn: (origin: string) => InstalledPack[] = () => [];

export const builtIns: BuiltIns = (name) => builtInOffers.get(name)?.description;

function reindex(): void {
  packsOn = indexByOrigin([...packs.values()].filter(({ enabled }) => enabled));
}

export async function loadPacks(): Promise<void> {
  for (const pack of await storedPacks<PackFile>()) packs.set(pack.name, pack);
  reindex();
}

export function installedPacks(): InstalledPack[] {
  return [...packs.values()];
}

/** What the person allowed was the old steps. What they switched off stays off. */
async function dropGrants(...files: (PackFile | undefined)[]): Promise<void> {
  const names = new Set(files.flatMap((file) => file?.actions.map(({ name }) => name) ?? []));
  for (const { origin, modes } of allSites()) {
    if (!files.some((file) => file && indexByOrigin([{ file }])(origin).length > 0)) continue;
    const kept = Object.entries(modes).filter(
      ([name, mode]) => !names.has(name) || mode !== 'auto',
    );
    if (kept.length < Object.keys(modes).length)
      await updateSite(origin, { modes: Object.fromEntries(kept) });
  }
  await revokeGrants(['allowed'], (grant) => names.has(grant.split(' ')[1] ?? ''));
}

/** Installs, replaces or, given no pack, removes the one of this name. */
export async function setPack(name: string, pack?: InstalledPack): Promise<void> {
  const earlier = packs.get(name);
  // Grants go by an action's name, which another pack may have had while this one was off.
  const isSame = earlier?.enabled === pack?.enabled && dequal(earlier?.file, pack?.file);
  if (!isSame) await dropGrants(earlier?.file, pack?.file);
  await (pack ? putPack(pack) : deletePack(name));
  if (pack) packs.set(name, pack);
  else packs.delete(name);
  reindex();
  announcePacks();
}

function offersOf(file: PackFile): Offer[] {
  const offers =
    compiled.get(file) ??
    // A later release may have taken a name that was free when the pack was installed.
    file.actions
      .filter(({ name }) => !isReserved(name))
      .map((source): Offer => {
        const action = compileAction(source, builtIns);
        const installed = {
          action,
          uses: actionsUsed(source),
          covers: action.effect === 'write' ? [...actionsUsed(source), SUBMIT_FORM] : [],
          reaches: (calledOn: string, origin: string) => reaches(file, calledOn, origin),
          isCurrent: () => packs.get(file.name)?.file === file && !!packs.get(file.name)?.enabled,
        };
        return {
          pack: { name: file.name, description: file.description },
          description: describeAction(action),
          installed,
        };
      });
  compiled.set(file, offers);
  return offers;
}

/** The selectors by which this origin's packs recognise their pages. */
export function selectorsFor(origin: string): string[] {
  return packsOn(origin).flatMap(({ file }) => file.recognise ?? []);
}

export function installedOffers(origin: string, url: string, matching: string[]): Offer[] {
  const pathname = URL.parse(url)?.pathname ?? '';
  return packsOn(origin)
    .filter(
      ({ file }) =>
        coversPath(file, pathname) && (!file.recognise || matching.includes(file.recognise)),
    )
    .flatMap(({ file }) => offersOf(file));
}

/** Before a call is routed, any installed action of its name may be the one that is meant. */
export function secretArgumentsOf(name: string): string[] {
  return installedPacks()
    .flatMap(({ file }) => file.actions.filter((action) => action.name === name))
    .flatMap(({ args }) => Object.keys(args).filter((key) => args[key]?.secret));
}
