import { closestOf, queryAll } from '../../../page/composed-tree';
import { isLayoutTable } from '../../../page/outline/structure';
import { isVisible } from '../../../page/visibility';
import { drawnRowsOf, tables } from './table-cells';
import { type Sweep, sweep, virtualScrollerOf } from './virtual-grid';

export { partlyDrawnIn, seekText } from './undrawn-rows';

/** The table around an element, or else those that can be seen in it and do more than lay it out. */
export function tablesAt(root: Element): Element[] {
  const around = closestOf(root, tables);
  if (around) return [around];
  const found = queryAll(tables, root).filter((table) => !isLayoutTable(table) && isVisible(table));
  return found.filter((table) => !table.parentElement?.closest('[role=grid], [role=treegrid]'));
}

/** Every row, all of one length. `from` is the scroll offset at which a virtual grid is taken up. */
export async function rowsOf(table: Element, from: number, signal: AbortSignal): Promise<Sweep> {
  const drawn = drawnRowsOf(table);
  const scroller = virtualScrollerOf(table, drawn);
  const { rows, ...rest } = scroller
    ? await sweep(table, scroller, from, signal)
    : { rows: drawn.map(({ cells }) => cells) };
  const length = rows.reduce((longest, row) => Math.max(longest, row.length), 0);
  return { ...rest, rows: rows.map((row) => Array.from({ length }, (_, at) => row[at] ?? '')) };
}
