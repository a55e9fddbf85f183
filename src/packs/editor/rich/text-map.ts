import type { Span } from '../text/spans';

/** Stands in the text for a picture or another embedded thing. */
export const embed = '\ufffc';

export type Point = { node: Node; offset: number };

/**
 * A stretch of the text and where it starts in the DOM: in a text node, or at a child of an element
 * (an embed, or with no length an empty line).
 */
export type Piece = Span & Point & { block: Element };

/** The text that a person sees in part of the page, and the way back to the DOM. */
export class TextMap {
  constructor(
    readonly root: Element,
    readonly text: string,
    readonly pieces: readonly Piece[],
    readonly selection?: Span,
  ) {}

  /** The pieces in which a span starts and ends. An empty span belongs to the text on its left. */
  piecesAt({ from, to }: Span): [Piece, Piece] {
    const last = this.pieces[this.indexReaching(to)] as Piece;
    if (from === to) return [last, last];
    const index = this.indexReaching(from);
    const next = this.pieces[index + 1];
    return [next?.from === from ? next : (this.pieces[index] as Piece), last];
  }

  rangeOf(span: Span): Range {
    const [first, last] = this.piecesAt(span);
    const range = new Range();
    range.setStart(first.node, first.offset + span.from - first.from);
    range.setEnd(last.node, last.offset + span.to - last.from);
    return range;
  }

  /** As `rangeOf`, but between the root's children where the span takes in whole ones or none. */
  blockRangeOf(span: Span): Range {
    const range = this.rangeOf(span);
    const [first, last] = this.piecesAt(span).map((piece) => this.topBlockOf(piece));
    if (!first || !last) return range;
    const starts = this.pieces.find(({ node }) => first.contains(node))?.from === span.from;
    const ends = this.pieces.findLast(({ node }) => last.contains(node))?.to === span.to;
    if (span.from < span.to ? !(starts && ends) : !(starts || ends)) return range;
    if (starts) range.setStartBefore(first);
    else range.setStartAfter(first);
    if (ends) range.setEndAfter(last);
    else range.setEndBefore(last);
    return range;
  }

  private topBlockOf({ block }: Piece): Element | undefined {
    let top: Element | null = block;
    while (top && top.parentElement !== this.root) top = top.parentElement;
    return top ?? undefined;
  }

  private indexReaching(offset: number): number {
    let [low, high] = [0, this.pieces.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.pieces[middle] as Piece).to < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
