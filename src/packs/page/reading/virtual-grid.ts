import { ancestorsOf } from '../../../page/composed-tree';
import { declaredRowCount } from '../../../page/outline/structure';
import { scrolls } from '../../../page/visibility-clip';
import { type DrawnRow, drawnRowsOf, rowElementsOf } from './table-cells';

export type Sweep = {
  rows: string[][];
  /** The scroll offset at which time ran out. */
  stoppedAt?: number;
};

/** Leaves a call time to answer within its limit. */
export const sweepMilliseconds = 22_000;
/** How long a grid gets to draw after a scroll, if nothing says that it has. */
export const drawMilliseconds = 400;

function scrollerOf(row: Element, axis: 'overflowX' | 'overflowY'): Element | undefined {
  return ancestorsOf(row).findLast(
    (box) =>
      scrolls(getComputedStyle(box)[axis]) &&
      (axis === 'overflowY'
        ? box.scrollHeight > box.clientHeight + 1
        : box.scrollWidth > box.clientWidth + 1),
  );
}

export function viewOf(scroller: Element): { top: number; bottom: number } {
  const top = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  return { top, bottom: top + scroller.clientHeight };
}

/** A spacer that stands for undrawn rows has no text. */
function isFilled(row: DrawnRow): boolean {
  return row.cells.some(Boolean);
}

/** The box to scroll, if the table draws only the rows in view. */
export function virtualScrollerOf(table: Element, drawn: DrawnRow[]): Element | undefined {
  const last = drawn.findLast(isFilled)?.element;
  if (!last) return undefined;
  const scroller = scrollerOf(last, 'overflowY');
  const isTaller = (box: Element, height: number): boolean => {
    const rows = drawn
      .filter(isFilled)
      .map(({ element }) => element.getBoundingClientRect().height);
    return box.scrollHeight > 1.5 * rows.reduce((sum, each) => sum + each, height);
  };
  if (scroller && (table.contains(scroller) || scroller.childElementCount <= 3)) {
    return isTaller(scroller, 100) || table.hasAttribute('aria-colcount') ? scroller : undefined;
  }
  if (!isTaller(table, 100) || (declaredRowCount(table) ?? 0) <= drawn.length) return undefined;
  return scroller ?? document.scrollingElement ?? undefined;
}

export function nextMutation(table: Element, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const end = (hasChanged: boolean): void => {
      observer.disconnect();
      clearTimeout(timer);
      resolve(hasChanged);
    };
    const observer = new MutationObserver(() => end(true));
    const timer = setTimeout(end, milliseconds, false);
    observer.observe(table, { subtree: true, childList: true, characterData: true });
  });
}

export function scrollTo(scroller: Element, place: ScrollToOptions): void {
  scroller.scrollTo({ ...place, behavior: 'instant' });
  // The browser's own event waits for a frame, and a hidden tab has none.
  (scroller === document.scrollingElement ? document : scroller).dispatchEvent(new Event('scroll'));
}

class Harvest {
  readonly rows = new Map<number, string[]>();

  constructor(
    private readonly table: Element,
    private readonly scroller: Element,
  ) {}

  /** Returns how far down the scroller the drawn rows reach without a hole, from the top of the view. */
  take(): number {
    const { scroller } = this;
    const origin = viewOf(scroller).top - scroller.scrollTop;
    const filled: { top: number; bottom: number }[] = [];
    drawnRowsOf(this.table).forEach((row, position) => {
      if (!isFilled(row)) return;
      const { element, cells } = row;
      const box = element.getBoundingClientRect();
      const isHeader = !element.querySelector('td, [role=cell], [role=gridcell]');
      const place = isHeader ? position - 1000 : Math.round(box.top - origin);
      const key = Number(element.getAttribute('aria-rowindex')) || place;
      const merged = this.rows.get(key) ?? [];
      cells.forEach((text, column) => {
        merged[column] = text || (merged[column] ?? '');
      });
      this.rows.set(key, merged);
      if (!isHeader && cells.every((_, column) => column in merged)) {
        filled.push({ top: box.top - origin, bottom: box.bottom - origin });
      }
    });
    let reach = scroller.scrollTop;
    for (const { top, bottom } of filled.sort((first, second) => first.top - second.top)) {
      if (top <= reach + 2.5 * (bottom - top)) reach = Math.max(reach, bottom);
    }
    return reach;
  }

  /** Takes rows until they fill the view, or the grid has stopped drawing. */
  async takeWhenDrawn(): Promise<number> {
    const { scroller } = this;
    const end = performance.now() + 5 * drawMilliseconds;
    for (;;) {
      const reach = this.take();
      const isFull = reach >= scroller.scrollTop + scroller.clientHeight - 20;
      if (isFull || performance.now() > end) return reach;
      if (!(await nextMutation(this.table, drawMilliseconds))) return reach;
    }
  }
}

/** Offsets that between them draw every column. */
function columnStopsOf(table: Element, across: Element | undefined): number[] {
  const [row] = drawnRowsOf(table).slice(-1);
  const drawn = row?.cells.filter((text) => text !== undefined).length ?? 0;
  if (!across || Number(table.getAttribute('aria-colcount')) <= drawn) return [];
  const count = Math.ceil(across.scrollWidth / across.clientWidth);
  return Array.from({ length: count }, (_, index) => index * across.clientWidth);
}

/** Scrolls through a virtual grid as a person would, and puts it back where it was. */
export async function sweep(
  table: Element,
  scroller: Element,
  from: number,
  signal: AbortSignal,
): Promise<Sweep> {
  const deadline = performance.now() + sweepMilliseconds;
  const across = scrollerOf(rowElementsOf(table).at(-1) ?? table, 'overflowX');
  const home = { top: scroller.scrollTop, left: across?.scrollLeft ?? 0 };
  const stops = columnStopsOf(table, across);
  const harvest = new Harvest(table, scroller);
  let stoppedAt: number | undefined;
  try {
    for (let top = from; stoppedAt === undefined; ) {
      signal.throwIfAborted();
      scrollTo(scroller, { top });
      const reach = await harvest.takeWhenDrawn();
      for (const left of stops) {
        if (!across || across.scrollLeft === left) continue;
        const drawing = nextMutation(table, drawMilliseconds / 4);
        scrollTo(across, { left });
        await drawing;
        harvest.take();
      }
      const { scrollTop, clientHeight, scrollHeight } = scroller;
      if (scrollTop + clientHeight >= scrollHeight - 1 || scrollTop < top - 1) break;
      top = Math.max(reach - 1, scrollTop + clientHeight / 2);
      if (performance.now() > deadline) stoppedAt = Math.floor(top);
    }
  } finally {
    if (across) scrollTo(across, { left: home.left });
    scrollTo(scroller, { top: home.top });
  }
  const rows = [...harvest.rows].sort(([first], [second]) => first - second).map(([, row]) => row);
  return stoppedAt === undefined ? { rows } : { rows, stoppedAt };
}
