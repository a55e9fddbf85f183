import { Refusal } from '../action/status';

type Fields = Record<string, string | number | undefined>;

function encode(fields: Fields): URLSearchParams {
  return new URLSearchParams(
    Object.entries(fields).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    ),
  );
}

function urlOf(path: string): URL {
  return Object.assign(new URL(location.origin), { pathname: path });
}

/** Reads from the page's own origin with the person's session. No redirect can lead elsewhere. */
export function getFromSite(path: string, query: Fields, signal: AbortSignal): Promise<Response> {
  const url = Object.assign(urlOf(path), { search: encode(query) });
  return fetch(url, { mode: 'same-origin', cache: 'no-store', signal }).catch(() => {
    throw new Refusal('UNAVAILABLE', 'The site did not answer, or redirected to another site.');
  });
}

/** Sends a form there. A failure is no Refusal, since the site may have acted on it. */
export function postToSite(path: string, form: Fields, signal: AbortSignal): Promise<Response> {
  return fetch(urlOf(path), { method: 'POST', mode: 'same-origin', body: encode(form), signal });
}

/** Parsed in an inert document, so nothing in it runs or loads. */
export function parseHtml(html: string): Document {
  return new DOMParser().parseFromString(html, 'text/html');
}

/** A node's text on one line. */
export function lineOf(node: Node | null): string {
  return (node?.textContent ?? '').replace(/\s+/g, ' ').trim();
}
