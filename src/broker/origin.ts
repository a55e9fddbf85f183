/** The site of calls that touch no site. */
export const NO_SITE = '';

/** Only http and https pages are sites. */
export function originOf(url: string | undefined): string {
  const parsed = URL.parse(url ?? '');
  return parsed && /^https?:\/\//.test(parsed.origin) ? parsed.origin : NO_SITE;
}
