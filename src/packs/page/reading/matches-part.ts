import { z } from 'zod';
import type { FrameContext } from '../../../action/context';
import { defineAction } from '../../../action/define';
import { contextOf } from '../../../page/locator';
import { nameOf, shorten } from '../../../page/names';
import { controlLine, defuse } from '../../../page/outline/controls';
import { type Match, matchElements } from '../../../page/outline/search';
import { refOf } from '../../../page/refs';
import { withoutSecrets } from '../../../page/secrets';
import { openModal } from '../../../page/visibility';
import { type MarkedFrame, markFrame } from './frame-key';
import type * as TableLibrary from './table.library';

export const listedMatches = 30;

export type Matches = {
  best: { score: number; line: string }[];
  count: number;
  frames: MarkedFrame[];
  isBlocked: boolean;
  /** The grids and lists that have drawn only some of their rows. */
  partial: { ref: string; isTable: boolean }[];
};

const excerptLength = 200;

function excerpt(line: string, query: string): string {
  const lower = line.toLowerCase();
  const phrase = query.toLowerCase().trim();
  const at = Math.max(lower.indexOf(phrase), 0) || lower.indexOf(phrase.split(' ')[0] ?? '');
  const start = line.length > excerptLength ? Math.max(0, at - 60) : 0;
  const text = line.slice(start).replace(/^[\s-]+ /, '');
  return `${start > 0 ? '…' : ''}${shorten(text.toWellFormed(), excerptLength)}`;
}

function addressOf(element: Element): string {
  const href = element instanceof HTMLAnchorElement ? element.getAttribute('href') : null;
  if (!href || href === '#' || href.startsWith('javascript:')) return '';
  return ` ${defuse(shorten(withoutSecrets(href).replace(/\s/g, ''), 80))}`;
}

function lineOf({ element, isText, line }: Match, query: string): string {
  if (isText) return `[${refOf(element)}] ${excerpt(line, query)}`;
  const context = contextOf(element, nameOf(element));
  return `${controlLine(element)}${addressOf(element)}${context ? ` in ${defuse(context)}` : ''}`;
}

export const matchesPart = defineAction({
  name: 'matches',
  description: 'What matches a query in this document, and the frames that can be seen in it.',
  effect: 'read',
  input: z.object({ query: z.string().describe('As for find.') }),
  async run({ query }, { library }: FrameContext): Promise<Matches> {
    const frames: MarkedFrame[] = [];
    const matches = matchElements(query, (frame) => frames.push(markFrame(frame)));
    const best = matches
      .slice(0, listedMatches)
      .map((match) => ({ score: match.score, line: lineOf(match, query) }));
    const modal = openModal();
    // Measuring every box is worth its time only if the page hints at undrawn rows, or nothing matched.
    const partial =
      best.length === 0 || document.querySelector('[aria-rowcount], [aria-setsize]')
        ? (await library<typeof TableLibrary>('table')).partlyDrawnIn(modal, refOf)
        : [];
    return { best, count: matches.length, frames, isBlocked: !!modal, partial };
  },
});
