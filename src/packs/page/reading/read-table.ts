import { z } from 'zod';
import type { FrameContext } from '../../../action/context';
import { defineAction } from '../../../action/define';
import { Refusal } from '../../../action/status';
import { nameOf, visibleText } from '../../../page/names';
import { unknownCursor } from '../../../page/outline/bookmarks';
import { defuse, quote } from '../../../page/outline/controls';
import { declaredRowCount } from '../../../page/outline/structure';
import { elementOf, refOf } from '../../../page/refs';
import { openModal } from '../../../page/visibility';
import type * as TableLibrary from './table.library';

function tableAt(ref: string | undefined, { tablesAt }: typeof TableLibrary): Element {
  const element = ref ? elementOf(ref) : (openModal() ?? document.documentElement);
  const found = tablesAt(element);
  const [first] = found;
  if (!first) throw new Refusal('NOT_FOUND', 'No table is visible here. Try read_page.');
  if (found.length === 1) return first;
  const choices = found.slice(0, 20).map((table) => {
    const words = nameOf(table) || visibleText(table, 60).slice(0, 60);
    return `[${refOf(table)}] table${quote(words)}`;
  });
  const message = `There are ${found.length} tables. Pass the ref of one:\n${choices.join('\n')}`;
  throw new Refusal('INVALID_ARGUMENT', message);
}

function lineOf(row: string[]): string {
  return defuse(row.map((cell) => cell.replaceAll('|', '\\|')).join(' | '));
}

export const readTable = defineAction({
  name: 'read_table',
  description: 'Every row of a table or grid. The person can save it as CSV.',
  effect: 'read',
  input: z.object({
    ref: z.string().optional().describe('The table.'),
    cursor: z.string().optional().describe('Continues.'),
  }),
  async run({ ref, cursor }, { attach, signal, library }: FrameContext): Promise<string> {
    const [, resumed, offset = 0] = /^(e\d+)y(\d+)$/.exec(cursor ?? '') ?? [];
    if (cursor && !resumed) throw unknownCursor();
    const tables = await library<typeof TableLibrary>('table');
    const table = tableAt(resumed ?? ref, tables);
    const { rows, stoppedAt } = await tables.rowsOf(table, Number(offset), signal);
    const name = nameOf(table);
    attach({ kind: 'table', name: name || document.title, rows });
    const declared = declaredRowCount(table) ?? 0;
    const isShort = declared > rows.length;
    const count = `${rows.length}${isShort ? ` of ${declared}` : ''} rows`;
    const notes = isShort && !cursor ? [' The page has not loaded the others, or pages them.'] : [];
    if (stoppedAt !== undefined) {
      attach({ kind: 'cursor', token: `${refOf(table)}y${stoppedAt}` });
      notes[0] = ' Time ran out: the last cursor, passed to read_table, scrolls on.';
    }
    const heading = `[${refOf(table)}] table${quote(name)}: ${count}, headers included.`;
    return [heading + notes.join(''), ...rows.map(lineOf)].join('\n');
  },
});
