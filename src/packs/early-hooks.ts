/** What each pack runs in the page's world before the page's own scripts. */
export const earlyHooks: (() => void)[] = Object.values(
  import.meta.glob<() => void>('./*/early.ts', { eager: true, import: 'default' }),
);
