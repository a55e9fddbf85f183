import type { Span } from '../text/spans';
import { embed, type Piece, type TextMap } from './text-map';

export type Markdown = {
  text: string;
  /** Where a span of the plain text stands in the Markdown. */
  spanOf(plain: Span): Span;
  /** The plain text that a span of the Markdown covers. */
  plainSpanOf(span: Span): Span;
};

/** The signs that open and close a kind of formatting. */
type Mark = [string, string];

function marksOf({ node, block }: Piece): Mark[] {
  const element = node instanceof Element ? node : node.parentElement;
  if (!element || element === block) return [];
  const [style, blockStyle] = [getComputedStyle(element), getComputedStyle(block)];
  const link = element.closest('a[href]');
  const marks: Mark[] = link ? [['[', `](${link.getAttribute('href')})`]] : [];
  if (Number(style.fontWeight) > Number(blockStyle.fontWeight) + 100) marks.push(['**', '**']);
  if (style.fontStyle !== blockStyle.fontStyle) marks.push(['*', '*']);
  if (element.closest('s,del,strike') || style.textDecorationLine.includes('line-through')) {
    marks.push(['~~', '~~']);
  }
  if (element.closest('code') && !codeBlockOf(block)) marks.push(['`', '`']);
  return marks;
}

function codeBlockOf(block: Element): Element | null {
  return block.closest('pre,.ql-code-block-container') ?? (block.matches('code') ? block : null);
}

function ancestors(element: Element, selector: string, root: Element): Element[] {
  const found = element.closest(selector);
  if (!found?.parentElement || found === root || !root.contains(found)) return [];
  return [found, ...ancestors(found.parentElement, selector, root)];
}

/** What a line is part of, as far as Markdown can say. */
type Setting = { block: Element; code: Element | null; items: Element[]; row?: Element };

function settingOf(block: Element, root: Element): Setting {
  const [row] = ancestors(block, 'tr', root);
  return { block, code: codeBlockOf(block), items: ancestors(block, 'li', root), row };
}

function bullet({ items }: Setting, previous?: Setting): string {
  const [item] = items;
  if (!item) return '';
  // Quill keeps its lists flat, with the kind and the depth in attributes.
  const depth = items.length - 1 + Number(/ql-indent-(\d)/.exec(item.className)?.[1] ?? 0);
  const kind = item.getAttribute('data-list');
  const indent = '    '.repeat(depth);
  if (previous?.items.includes(item)) return `${indent}  `;
  if (kind ? kind !== 'ordered' : !item.matches('ol>*')) return `${indent}- `;
  return `${indent}${[...(item.parentElement?.children ?? [])].indexOf(item) + 1}. `;
}

function closing({ code, row }: Setting): string {
  if (!row) return code ? '\n```' : '';
  const isHeader = row.closest('table')?.rows[0] === row;
  return isHeader ? ` |\n${'| --- '.repeat(row.children.length)}|` : ' |';
}

/** All that stands between the text of one line and that of the next. */
function between(previous: Setting | undefined, next: Setting, root: Element): string {
  const { block, code, row, items } = next;
  if (code && code === previous?.code) return '\n';
  if (row && row === previous?.row) {
    return block.closest('td,th') === previous.block.closest('td,th') ? '<br>' : ' | ';
  }
  const isTight =
    block === previous?.block || (items[0] && previous?.items[0]) || (row && previous?.row);
  const gap = previous ? closing(previous) + (isTight ? '\n' : '\n\n') : '';
  if (row) return `${gap}| `;
  if (code) return `${gap}\`\`\`\n`;
  const level = Number(ancestors(block, 'h1,h2,h3,h4,h5,h6', root)[0]?.tagName[1] ?? 0);
  const quotes = '> '.repeat(ancestors(block, 'blockquote', root).length);
  return gap + quotes + bullet(next, previous) + (level ? `${'#'.repeat(level)} ` : '');
}

/** The text is not escaped, so that any passage that a reader copies from here is found again. */
export function toMarkdown({ root, text: plain, pieces }: TextMap): Markdown {
  let text = '';
  let open: Mark[] = [];
  let setting: Setting | undefined;
  const setMarks = (marks: Mark[]): void => {
    let kept = 0;
    while (kept < open.length && open[kept]?.join() === marks[kept]?.join()) kept++;
    for (const [, close] of open.slice(kept).reverse()) text += close;
    for (const [start] of marks.slice(kept)) text += start;
    open = marks;
  };
  const placed = pieces.map((piece, index): Span => {
    if (piece.from !== pieces[index - 1]?.to) {
      setMarks([]);
      const next = settingOf(piece.block, root);
      text += between(setting, next, root);
      setting = next;
    }
    const words = plain.slice(piece.from, piece.to);
    if (words) setMarks(marksOf(piece));
    const from = text.length;
    text += words === embed ? embedInWords(piece) : words;
    return { from, to: text.length };
  });
  setMarks([]);
  if (setting) text += closing(setting);
  return {
    text,
    spanOf: (span) => translate(span, pieces, placed),
    plainSpanOf: (span) => translate(span, placed, pieces),
  };
}

function embedInWords({ node, offset }: Piece): string {
  const element = node.childNodes[offset];
  if (element instanceof HTMLHRElement) return '---';
  return `![${element instanceof HTMLImageElement ? element.alt : element?.nodeName.toLowerCase()}]`;
}

/** Carries a span between two texts that hold the same pieces, leaving out signs at its edges. */
function translate(span: Span, source: readonly Span[], target: readonly Span[]): Span {
  const carry = (offset: number, index: number): number => {
    const [piece, twin] = [source.at(index) as Span, target.at(index) as Span];
    if (offset >= piece.to) return twin.to;
    return Math.min(twin.to, twin.from + Math.max(0, offset - piece.from));
  };
  const last = source.findLastIndex(({ from, to }) => from < span.to || to === span.to);
  const to = carry(span.to, Math.max(0, last));
  const first = source.findIndex(({ from, to }) => to > span.from || from === span.from);
  return { from: Math.min(to, carry(span.from, first)), to };
}
