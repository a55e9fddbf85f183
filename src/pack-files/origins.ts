import type { PackFile } from './format';

export const ANY_SITE = '*';

/** Why a line of `origins` is not one, if it is not. */
export function faultInOrigin(declared: string): string | undefined {
  if (declared === ANY_SITE) return undefined;
  const plain = declared.replace('://*.', '://');
  const url = URL.parse(plain);
  if (!url || !/^https?:$/.test(url.protocol) || plain.includes('*')) {
    return 'Write an origin as "https://a.example", "https://*.a.example" or "*"';
  }
  if (url.origin !== plain) {
    const meant = plain === declared ? url.origin : url.origin.replace('://', '://*.');
    return `Write it as "${meant}"; "paths" narrows a pack to part of a site`;
  }
  if (plain !== declared && !url.hostname.includes('.'))
    return 'A wildcard needs a whole domain after it';
  return undefined;
}

/** Why a line of `paths` could never match, if it could not. */
export function faultInPath(declared: string): string | undefined {
  if (/[*?#]/.test(declared)) return 'A path covers all that is under it, and has no *, ? or #';
  const { pathname } = new URL(`http://host${declared}`);
  return pathname === declared ? undefined : `Write it as "${pathname}"`;
}

/** The lines of `origins` that would cover this origin. Whole labels only, so no look-alike does. */
export function declarationsFor(origin: string): string[] {
  const [scheme, host = ''] = origin.split('://');
  const labels = host.split('.');
  const domains = labels.slice(1, -1).map((_, index) => labels.slice(index + 1).join('.'));
  return [origin, ...domains.map((domain) => `${scheme}://*.${domain}`)];
}

/** "*" says where a pack applies. It reaches only the site on which it was called. */
export function reaches({ origins }: PackFile, calledOn: string, origin: string): boolean {
  return origin === calledOn || declarationsFor(origin).some((line) => origins.includes(line));
}

export function coversPath({ paths }: PackFile, pathname: string): boolean {
  const isUnder = (path: string): boolean => `${pathname}/`.startsWith(path.replace(/\/?$/, '/'));
  return paths?.some(isUnder) ?? true;
}

/** Finds the packs of an origin without looking at the others. */
export function indexByOrigin<Item extends { file: PackFile }>(
  items: Item[],
): (origin: string) => Item[] {
  const index = new Map<string, Item[]>();
  for (const item of items) {
    for (const line of item.file.origins) {
      if (!index.has(line)) index.set(line, []);
      index.get(line)?.push(item);
    }
  }
  return (origin) => [
    ...new Set([...declarationsFor(origin), ANY_SITE].flatMap((line) => index.get(line) ?? [])),
  ];
}
