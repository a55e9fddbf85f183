import { Refusal, type StatusCode } from '../../action/status';
import { getFromSite, postToSite } from '../own-site';

type Parameters = Record<string, string | number | undefined>;
type Failure = { errors?: { code: string; text: string }[] };

const FORMAT = { format: 'json', formatversion: 2, errorformat: 'plaintext' };

const statusOfError: Record<string, StatusCode> = {
  readapidenied: 'PERMISSION_DENIED',
  permissiondenied: 'PERMISSION_DENIED',
  protectedpage: 'PERMISSION_DENIED',
  blocked: 'PERMISSION_DENIED',
  ratelimited: 'RESOURCE_EXHAUSTED',
};

/** Only the path: a wiki's mobile site names the desktop host here, and has the same API itself. */
function apiPath(): string {
  const link = document.querySelector<HTMLLinkElement>('head > link[rel="EditURI"]');
  if (!link) throw new Refusal('FAILED_PRECONDITION', 'This wiki does not say where its API is.');
  return new URL(link.href).pathname;
}

async function answerOf<Answer>(response: Response): Promise<Answer> {
  if (!response.headers.get('content-type')?.includes('json')) {
    throw new Error(`The wiki's API answered with HTTP ${response.status} and no JSON.`);
  }
  const answer: Answer & Failure = await response.json();
  const [error] = answer.errors ?? [];
  if (!error) return answer;
  const message = `The wiki says (${error.code}): ${error.text}`;
  // A crash can come after the write.
  if (error.code.startsWith('internal_api_error')) throw new Error(message);
  throw new Refusal(statusOfError[error.code] ?? 'FAILED_PRECONDITION', message);
}

export async function get<Answer>(parameters: Parameters, signal: AbortSignal): Promise<Answer> {
  return answerOf(await getFromSite(apiPath(), { ...FORMAT, ...parameters }, signal));
}

export async function post<Answer>(parameters: Parameters, signal: AbortSignal): Promise<Answer> {
  return answerOf(await postToSite(apiPath(), { ...FORMAT, ...parameters }, signal));
}

export async function query<Answer>(parameters: Parameters, signal: AbortSignal): Promise<Answer> {
  return (await get<{ query: Answer }>({ action: 'query', ...parameters }, signal)).query;
}
