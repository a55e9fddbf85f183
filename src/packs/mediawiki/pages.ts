import { z } from 'zod';
import { Refusal } from '../../action/status';
import { lineOf, parseHtml } from '../own-site';
import { get, query } from './api';

type Revision = {
  revid: number;
  timestamp: string;
  user?: string;
  comment?: string;
  size: number;
};

export type Page = {
  title: string;
  contentmodel: string;
  /** Newest first. Absent if there is no such page. */
  revisions?: Revision[];
};

export type Section = { index: number; heading: string };

type Found = Page & { invalidreason?: { text: string } | string; special?: boolean };
type Heading = { index: string; line: string };
type Content = { pages: { revisions: { slots: { main: { content: string } } }[] }[] };

const LEAD: Section = { index: 0, heading: 'lead' };

export const titleArgument = z.string().min(1).optional().describe('Default: the open page.');

export const sectionArgument = z
  .union([z.string(), z.int()])
  .optional()
  .describe('Its heading or number. Default: the lead.');

function openTitle(): string {
  const { mw } = window as { mw?: { config: { get(name: string): string | null } } };
  const title = mw?.config.get('wgRelevantPageName');
  if (!title) throw new Refusal('INVALID_ARGUMENT', 'Give a title: no page of the wiki is open.');
  return title;
}

/** A page, through any redirect, with its latest revisions. */
export async function findPage(
  title: string | undefined,
  revisions: number,
  signal: AbortSignal,
): Promise<Page> {
  const wanted = title ?? openTitle();
  const { pages = [] } = await query<{ pages?: Found[] }>(
    {
      // With this separator first, a "|" does not split the title in two.
      titles: `\x1f${wanted}`,
      redirects: 1,
      prop: 'info|revisions',
      rvprop: 'ids|timestamp|user|comment|size',
      rvlimit: revisions,
    },
    signal,
  );
  const [page] = pages;
  if (!page || page.invalidreason || page.special) {
    throw new Refusal('INVALID_ARGUMENT', `"${wanted}" cannot be the title of a stored page here.`);
  }
  return page;
}

export function latestOf({ title, revisions }: Page): number {
  if (revisions?.[0]) return revisions[0].revid;
  throw new Refusal('NOT_FOUND', `There is no page "${title}". Try wiki_search.`);
}

export async function sectionsOf(revision: number, signal: AbortSignal): Promise<Section[]> {
  const { parse } = await get<{ parse: { sections: Heading[] } }>(
    { action: 'parse', oldid: revision, prop: 'sections' },
    signal,
  );
  // A heading that comes from a template is not in this page's text, and has no plain number.
  return parse.sections
    .filter(({ index }) => /^\d+$/.test(index))
    .map(({ index, line }) => ({ index: Number(index), heading: lineOf(parseHtml(line).body) }));
}

export function listSections(sections: Section[]): string {
  return sections.map(({ index, heading }) => `${index} ${heading}`).join('; ');
}

/** A text is first taken for a heading, since years make common headings. */
export function chooseSection(sections: Section[], wanted: string | number = 0): Section {
  const words = typeof wanted === 'string' ? wanted.trim().toLowerCase() : undefined;
  const named = sections.filter(({ heading }) => heading.toLowerCase() === words);
  if (named.length > 1) {
    const message = `Several sections have that heading. Give a number: ${listSections(named)}`;
    throw new Refusal('INVALID_ARGUMENT', message);
  }
  const all = [LEAD, ...sections];
  const section =
    named[0] ?? (words === 'lead' ? LEAD : all.find(({ index }) => `${index}` === `${wanted}`));
  if (section) return section;
  throw new Refusal('NOT_FOUND', `There is no section "${wanted}". Sections: ${listSections(all)}`);
}

/** The wikitext of one section with its subsections, or of the whole page. */
export async function textOf(
  revision: number,
  section: number | undefined,
  signal: AbortSignal,
): Promise<string> {
  const { pages } = await query<Content>(
    { revids: revision, prop: 'revisions', rvprop: 'content', rvslots: 'main', rvsection: section },
    signal,
  );
  const text = pages[0]?.revisions[0]?.slots.main.content;
  if (text === undefined) throw new Refusal('NOT_FOUND', 'The wiki does not show that text.');
  return text;
}
