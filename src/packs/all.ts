import type { Pack } from '../action/define';

const packs = import.meta.glob<Pack>('./*/{background,frame,page-world}.ts', {
  eager: true,
  import: 'default',
});

const tested = new Set(
  Object.keys(import.meta.glob('./*/when.ts', { eager: true })).map((path) => path.split('/')[1]),
);

/**
 * Every built-in pack, wherever it runs. The broker takes names, effects and schemas from here and
 * not from a page, so no page can pass an action off as built in.
 */
export const builtInPacks: readonly Pack[] = Object.values(packs);

/** Whether the pack is live only where a test of the page passes. */
export function hasTest(pack: Pack): boolean {
  if (pack.runsIn === 'background') return false;
  return pack.when !== undefined || (pack.runsIn !== 'frame' && tested.has(pack.name));
}
