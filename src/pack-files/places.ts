import type { PackFile } from './format';
import { ANY_SITE } from './origins';

/** Where a pack applies, for the person who is about to trust it. */
export function placesInWords({
  origins,
  paths,
  recognise,
}: Pick<PackFile, 'origins' | 'paths' | 'recognise'>): string {
  const sites = origins.map((origin) =>
    origin === ANY_SITE ? 'any site that you have turned on' : origin,
  );
  const under = paths ? `, under ${paths.join(' or ')}` : '';
  const where = recognise ? `, where the page has ${recognise}` : '';
  return `Works on ${sites.join(', ')}${under}${where}`;
}
