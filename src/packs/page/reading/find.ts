import { z } from 'zod';
import type { BackgroundContext, Frame } from '../../../action/background-context';
import { defineAction } from '../../../action/define';
import { Refusal } from '../../../action/status';
import { ChildFrames } from './child-frames';
import { listedMatches, type Matches, type matchesPart } from './matches-part';

type Found = Pick<Matches, 'best' | 'count'> & { notes: string[] };

function partialInWords({ ref, isTable }: Matches['partial'][number]): string {
  const reading = isTable ? ', and read_table reads them all' : '';
  return `([${ref}] is a ${isTable ? 'grid' : 'list'} that draws only some of its rows, and the rest were not searched. scroll {"ref":"${ref}","text":"…"} brings a row into view${reading}.)`;
}

async function search(frame: Frame, query: string, children: ChildFrames): Promise<Found> {
  const { best, count, frames, isBlocked, partial } = await frame.run<typeof matchesPart>(
    'page',
    'matches',
    {
      query,
    },
  );
  const notes = isBlocked ? ['(Only the open dialog was searched: it blocks the rest.)'] : [];
  notes.push(...partial.map(partialInWords));
  const found = { best, count, notes };
  // One at a time, which keeps the numbers in refs small.
  for (const marked of frames) {
    const child = await children.of(frame, marked);
    const inner = child.frame
      ? await search(child.frame, query, children)
      : { best: [], count: 0, notes: [children.absence(child, marked.ref)] };
    found.best.push(...inner.best);
    found.count += inner.count;
    found.notes.push(...inner.notes);
  }
  return found;
}

export const find = defineAction({
  name: 'find',
  description: 'Search the whole page. One match a line, best first, each with a ref.',
  effect: 'read',
  input: z.object({
    query: z.string().describe('Words of text, name, role or row: "Delete button Alice".'),
  }),
  async run({ query }, { tabs }: BackgroundContext): Promise<string> {
    if (!/[^\s"]/.test(query) || query.length > 500) {
      throw new Refusal('INVALID_ARGUMENT', 'A query takes 1 to 500 characters of text.');
    }
    const { best, count, notes } = await search(await tabs.frame(), query, new ChildFrames(tabs));
    const lines = best
      .sort((first, second) => second.score - first.score)
      .slice(0, listedMatches)
      .map(({ line }) => line);
    if (count === 0) lines.push('No match in what is visible. Try fewer words, or read_page.');
    if (count > listedMatches) lines.push(`(${count - listedMatches} more: add words to narrow.)`);
    return [...lines, ...notes].join('\n');
  },
});
