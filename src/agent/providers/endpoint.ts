import { safeParseJSON } from '@ai-sdk/provider-utils';
import { type ZodType, z } from 'zod';
import type { ModelAccess } from '../backend';
import { ModelError } from '../loop/model';

const LONGEST_DETAIL = 400;

/** Each vendor's words for a request that is too large for the model. */
const OVERFLOW =
  /context (length|size|window|limit)|prompt is too long|input token count|too many tokens/i;

const errorBody = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

/** A provider's server: requests to it, and its failures in words for the person. */
export class Endpoint {
  constructor(
    readonly label: string,
    private readonly access: ModelAccess,
  ) {}

  /** Like `fetch`, but anything other than success throws a `ModelError`. */
  readonly fetch = async (url: RequestInfo | URL, init?: RequestInit): Promise<Response> => {
    // A redirect would carry the key and the conversation to a server that nobody chose.
    const response = await fetch(url, { ...init, redirect: 'manual', credentials: 'omit' }).catch(
      () => {
        throw new ModelError(
          'other',
          `${this.label} did not answer at ${this.access.baseUrl}. Check that it is running and can be reached.`,
        );
      },
    );
    if (!response.ok) throw await this.refusal(response);
    return response;
  };

  async json<Value>(url: string, schema: ZodType<Value>, init: RequestInit): Promise<Value> {
    const parsed = await safeParseJSON({
      text: await (await this.fetch(url, init)).text(),
      schema,
    });
    if (parsed.success) return parsed.value;
    throw new ModelError(
      'setup',
      `The server at ${this.access.baseUrl} does not answer as ${this.label} does. Check the base URL.`,
    );
  }

  /** For a reply that began well and did not end. `said` is the server's own explanation. */
  brokenStream(said?: string): ModelError {
    if (said && OVERFLOW.test(said)) return this.overflow();
    return new ModelError('other', `The reply from ${this.label} broke off.${this.quote(said)}`);
  }

  private async refusal(response: Response): Promise<ModelError> {
    const { label } = this;
    const { status, type, headers } = response;
    if (type === 'opaqueredirect' || (status >= 300 && status < 400)) {
      return new ModelError(
        'setup',
        `${this.access.baseUrl} redirects elsewhere, which is not followed. Enter the final address as the base URL.`,
      );
    }
    const text = await response.text().catch(() => '');
    const parsed = await safeParseJSON({ text, schema: errorBody });
    const said = parsed.success ? parsed.value : '';
    const detail = `(${status}).${this.quote(said)}`;

    if (status === 429) {
      return new ModelError(
        'busy',
        `${label} is limiting requests ${detail}`,
        waitIn(headers, text),
      );
    }
    if (status === 401 || text.includes('API_KEY_INVALID')) {
      return new ModelError('setup', `${label} did not accept the key ${detail}`);
    }
    if (status === 413 || OVERFLOW.test(said)) return this.overflow();
    const refused = `${label} refused the request ${detail}`;
    if (/\b(image|vision|multimodal)/i.test(said.replaceAll(this.access.model, ''))) {
      return new ModelError('images', refused);
    }
    if (/web.search|google.search|grounding/i.test(said)) return new ModelError('search', refused);
    if (status >= 500 || status === 408) {
      return new ModelError('busy', `${label} had an error ${detail}`, waitIn(headers, text));
    }
    if (status === 404) {
      return new ModelError('setup', `${label} does not know this model or address ${detail}`);
    }
    return new ModelError(status === 403 ? 'setup' : 'other', refused);
  }

  private overflow(): ModelError {
    const remedy =
      this.access.provider === 'ollama' ? 'raise the context size' : 'choose a larger model';
    return new ModelError(
      'overflow',
      `The conversation is longer than the model's context, so it was not answered. Start a new chat, or ${remedy} in the settings.`,
    );
  }

  /** Some servers repeat the key in their error, which is shown, logged and exported. */
  private quote(said = ''): string {
    const { key } = this.access;
    const text = (key ? said.replaceAll(key, '[key]') : said).trim().slice(0, LONGEST_DETAIL);
    return text && ` It said: ${text}${/[.!?]$/.test(text) ? '' : '.'}`;
  }
}

/** `Retry-After` is seconds or a date. Gemini puts the delay in the body instead. */
function waitIn(headers: Headers, body: string): number | undefined {
  const given = headers.get('retry-after') ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1];
  if (!given) return undefined;
  const seconds = Number.isNaN(Number(given))
    ? (Date.parse(given) - Date.now()) / 1000
    : Number(given);
  return Number.isFinite(seconds) ? Math.max(0, Math.ceil(seconds)) : undefined;
}
