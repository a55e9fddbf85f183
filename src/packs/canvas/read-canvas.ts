import { z } from 'zod';
import { defineAction } from '../../action/define';
import { Refusal } from '../../action/status';
import { type Entry, listChart, listDrawnText, listScene, pointerTargetOf } from './listing';
import { quote } from './object-line';
import { chooseSurface, openSurface } from './open';

/** Coordinates cost about a token for every two characters, so this is under 4,000 tokens. */
const PAGE_CHARACTERS = 5500;
const KEPT_CURSORS = 8;

/** What is left of earlier listings. Later pages show the objects that the first page saw. */
const remainders = new Map<string, Entry[]>();

function remainderOf(cursor: string): Entry[] {
  const entries = remainders.get(cursor);
  if (entries) return entries;
  throw new Refusal(
    'NOT_FOUND',
    'That cursor has expired, or belongs to another frame. Pass its ref too, or read again.',
  );
}

function firstPage(entries: Entry[]): { lines: string[]; token?: string } {
  const lines: string[] = [];
  let characters = 0;
  for (const entry of entries) {
    if (characters > PAGE_CHARACTERS) break;
    const line = entry.line();
    lines.push(line);
    characters += line.length + 1;
  }
  if (lines.length === entries.length) return { lines };
  // Random, so that no other frame, and no earlier load of this one, has the same token.
  const token = `k${Math.random().toString(36).slice(2, 8)}`;
  remainders.set(token, entries.slice(lines.length));
  for (const old of [...remainders.keys()].slice(0, -KEPT_CURSORS)) remainders.delete(old);
  return { lines: [...lines, `${entries.length - lines.length} more.`], token };
}

export const readCanvas = defineAction({
  name: 'read_canvas',
  description:
    'List what is on a canvas, whiteboard, chart, 3D scene or SVG: its objects and selection, its data, or the text drawn on it.',
  effect: 'read',
  input: z.object({
    ref: z.string().optional().describe('The canvas, if there are several.'),
    query: z
      .string()
      .optional()
      .describe('Only what has this text, kind or color, or "selected"; adds where to click.'),
    cursor: z.string().optional().describe('Continues a cut result.'),
  }),
  async run({ ref, query, cursor }, context) {
    function show(heading: string[], entries: Entry[]): string {
      const { lines, token } = firstPage(entries);
      if (token) context.attach({ kind: 'cursor', token });
      return [...heading, ...lines].filter(Boolean).join('\n');
    }
    if (cursor) return show([], remainderOf(cursor));

    const surface = chooseSurface(ref, context);
    const opened = await openSurface(surface);
    const { heading, entries } =
      opened?.level === 'objects'
        ? listScene(opened, surface, Boolean(query))
        : opened
          ? listChart(opened)
          : listDrawnText(surface);
    heading[0] = `[${context.refOf(pointerTargetOf(surface))}] ${heading[0]}`;
    context.narrate(`Read ${entries.length} things on the ${opened?.library ?? 'plain'} canvas.`);
    if (!query) return show(heading, entries);

    const wanted = query.toLowerCase();
    const matches = entries.filter(({ words }) => words.toLowerCase().includes(wanted));
    return show([...heading, `${matches.length} match ${quote(query)}.`], matches);
  },
});
