import { lineOf } from '../own-site';
import { get } from './site';

export type Issue = {
  number: number;
  title: string;
  body: string;
  state: string;
  comments: number;
  created_at: string;
  user: { login: string };
  labels: { name: string }[] | null;
  assignees: { login: string }[] | null;
  pull_request: { merged: boolean } | null;
  repository: { full_name: string };
};

export type Comment = { id: string; author: string; day?: string; file?: string; text: string };

export async function getIssue(repo: string, number: number, signal: AbortSignal): Promise<Issue> {
  const answer = await (await get(`${repo}/issues/${number}/info`, signal)).json();
  return answer.convertedIssue;
}

export function issueLine(issue: Issue): string {
  const { number, title, state, labels, pull_request: pull, comments, user } = issue;
  const facts = [
    `${pull?.merged ? 'merged' : state}${pull ? ' pull request' : ''}`,
    `by ${user.login}`,
    ...(labels ?? []).map(({ name }) => `[${name}]`),
    ...(issue.assignees ?? []).map(({ login }) => `for ${login}`),
    ...(comments > 0 ? [`comments: ${comments}`] : []),
  ];
  return `#${number} ${title} (${facts.join(', ')})`;
}

/** The page keeps each comment's Markdown for its editor. No text of a comment can take this class. */
export function commentsIn(page: Document): Comment[] {
  return [...page.querySelectorAll('.raw-content[id^="issuecomment-"]')].map((raw) => {
    const comment = raw.closest('.comment');
    const file = raw.closest('.conversation-holder')?.querySelector('.file-comment');
    return {
      id: raw.id.replace(/-raw$/, ''),
      author: lineOf(comment?.querySelector('.comment-header-left .author') ?? null) || 'unknown',
      day: comment?.querySelector('[datetime]')?.getAttribute('datetime')?.slice(0, 10),
      file: file ? lineOf(file) : undefined,
      text: raw.textContent,
    };
  });
}
