import { z } from 'zod';
import { Refusal } from '../../action/status';
import { getFromSite, lineOf, parseHtml, postToSite } from '../own-site';

// Gitea's REST API takes tokens and not the person's session, so these are its pages' own routes.

type Posted = { redirect?: string; errorMessage?: string };

export const repoArgument = z
  .string()
  .regex(/^\w[\w.-]*\/(?!\.\.?$)[\w.-]+$/, 'Expected owner/name')
  .optional()
  .describe('owner/name. Default: the open one.');

export const numberArgument = z.int().min(1).describe('Its number.');

function basePath(): string {
  return (window as { config?: { appSubUrl?: string } }).config?.appSubUrl ?? '';
}

export function openRepo(): string | undefined {
  if (!document.querySelector('.page-content > .secondary-nav .repo-header')) return undefined;
  return location.pathname.slice(basePath().length).split('/').slice(1, 3).join('/');
}

export function chooseRepo(given: string | undefined): string {
  const repo = given ?? openRepo();
  if (!repo) throw new Refusal('INVALID_ARGUMENT', 'Give repo: no repository is open.');
  return repo;
}

export async function get(
  path: string,
  signal: AbortSignal,
  query: Parameters<typeof getFromSite>[1] = {},
): Promise<Response> {
  const response = await getFromSite(`${basePath()}/${path}`, query, signal);
  if (new URL(response.url).pathname === `${basePath()}/user/login`) {
    throw new Refusal('PERMISSION_DENIED', 'The person must sign in to Gitea first.');
  }
  if (response.status === 404) {
    throw new Refusal('NOT_FOUND', `Gitea has no ${path}, or does not show it to this person.`);
  }
  if (!response.ok) throw new Refusal('UNAVAILABLE', `Gitea answered HTTP ${response.status}.`);
  return response;
}

export async function getPage(path: string, signal: AbortSignal): Promise<Document> {
  return parseHtml(await (await get(path, signal)).text());
}

/** A form that Gitea has just served, so its account and CSRF token are those of the session now. */
export type Form = {
  author: string;
  /** Resolves to the address of what was made. */
  send(fields: Record<string, string>, signal: AbortSignal): Promise<URL>;
};

export function formIn(page: Document, id: string, path: string): Form {
  const author = lineOf(page.querySelector('#navbar .user-menu > .header > strong'));
  if (!author) throw new Refusal('PERMISSION_DENIED', 'The person must sign in to Gitea first.');
  if (!page.querySelector(`form#${id}`)) {
    const message = `Gitea offers ${author} no form for that: it may be locked, archived or need a template.`;
    throw new Refusal('PERMISSION_DENIED', message);
  }
  const token = JSON.parse(page.body.getAttribute('hx-headers') ?? '{}')['x-csrf-token'];
  return {
    author,
    async send(fields, signal) {
      const response = await postToSite(
        `${basePath()}/${path}`,
        { ...fields, _csrf: token },
        signal,
      );
      const isJson = response.headers.get('content-type')?.includes('json');
      const { redirect, errorMessage }: Posted = isJson ? await response.json() : {};
      if (redirect) return new URL(redirect, location.origin);
      if (errorMessage) throw new Refusal('FAILED_PRECONDITION', `Gitea says: ${errorMessage}`);
      throw new Error(`Gitea answered HTTP ${response.status}.`);
    },
  };
}
