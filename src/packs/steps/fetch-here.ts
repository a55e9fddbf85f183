import { z } from 'zod';
import type { Json } from '../../action/json';
import { limits } from '../../action/limits';
import { Refusal, toStatus } from '../../action/status';

export const requestSchema = z.object({
  url: z.string(),
  method: z.string(),
  headers: z.record(z.string(), z.string()).optional(),
  body: z.string().optional(),
});

/** Through a blob, since Firefox lets no content script pipe the page's streams. */
async function textOf(response: Response): Promise<string> {
  const body = await response.blob();
  if (body.size > limits.responseBytes)
    throw new Error(`an answer may be ${limits.responseBytes / 1e6} MB`);
  return body.text();
}

/** A request from the page's own origin, with the person's cookies. */
export async function fetchHere(
  { url, ...init }: z.output<typeof requestSchema>,
  signal: AbortSignal,
): Promise<Json> {
  const isRead = init.method === 'GET';
  try {
    // This mode also refuses a redirect to another origin.
    const response = await fetch(url, { ...init, mode: 'same-origin', signal });
    const text = await textOf(response);
    if (!response.ok) {
      const message = `The site answered ${response.status} ${response.statusText}.`;
      throw new Refusal(
        isRead || response.status < 500 ? 'FAILED_PRECONDITION' : 'UNKNOWN',
        message,
      );
    }
    return /\bjson\b/.test(response.headers.get('content-type') ?? '') ? JSON.parse(text) : text;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const outcome = isRead ? '' : ' It may have reached the site.';
    throw new Refusal(
      isRead ? 'UNAVAILABLE' : 'UNKNOWN',
      `The request failed: ${toStatus(error).message}.${outcome}`,
    );
  }
}
