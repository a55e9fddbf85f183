import { childrenOf, shadowRootOf } from '../../../page/composed-tree';
import { isFaded, isLegible, type Sight, sightFromTop, sightOf } from '../../../page/visibility';
import { embed, type Piece, type Point, TextMap } from './text-map';

/** Controls, and what editors draw inside their content without it being content. */
const notText = `textarea,input,select,script,style,[data-siterig-overlay],[data-slate-placeholder],
  [data-slate-spacer],[data-mce-bogus="all"],.ProseMirror-widget,.ProseMirror-separator,.ql-ui,
  .ql-cursor,.ck-reset_all,.ck-widget__selection-handle,.ck-fake-selection-container,
  [data-lexical-managed-linebreak]:not(br)`;

const embeds = 'img,hr,video,audio,iframe,canvas,svg,object,embed';

/** Editors hold the caret in place with U+FEFF and U+2060, which are no part of the document. */
const collapsingRuns = /[ \t\r\n]+|[^ \t\r\n\ufeff\u2060]+(?: [^ \t\r\n\ufeff\u2060]+)*/g;
const preservedRuns = /\n|[^\n\ufeff\u2060]+/g;

class Mapper {
  text = '';
  readonly pieces: Piece[] = [];
  /** The offset in the text of each of `points`, once the walk has passed it. */
  readonly offsets: number[] = [];
  private lineIsOpen = false;
  /** White space shows only if more text follows on the line. */
  private space?: Point;

  constructor(
    private readonly points: readonly Point[],
    private readonly leftOut: readonly Element[],
  ) {}

  walk(sight: Sight, outerBlock: Element): void {
    const { element, style, display } = sight;
    const isBlock = !/^(inline|contents|ruby)/.test(display);
    const block = isBlock ? element : outerBlock;
    const isFolded = element.matches('details:not([open])') || style.contentVisibility === 'hidden';
    if (isBlock) this.closeLine();
    childrenOf(element).forEach((child, offset) => {
      const place = { node: child.parentNode ?? element, offset };
      this.pass((point) => point.node === place.node && point.offset === offset);
      const isShown = !isFolded || child.nodeName === 'SUMMARY';
      if (isShown && child instanceof Element) this.visit(child, sight, place, block);
      // White space has no box of its own where a line wraps.
      if (
        isShown &&
        child instanceof Text &&
        (!/[^\s\u2060]/.test(child.data) || isLegible(child, sight))
      ) {
        this.addText(child, block, style.whiteSpaceCollapse !== 'collapse');
      }
      this.pass(({ node }) => child.contains(node));
    });
    if (isBlock) this.closeLine();
  }

  private visit(element: Element, parent: Sight, place: Point, block: Element): void {
    const sight = sightOf(element, parent);
    if (!sight || element.matches(notText) || this.leftOut.includes(element)) return;
    if (element instanceof HTMLBRElement) {
      this.breakLine(place, block);
    } else if (!element.matches(embeds)) {
      this.walk(sight, block);
    } else if (!isFaded(sight) && sight.style.visibility === 'visible') {
      if (sight.display === 'block') this.closeLine();
      this.add(embed, place, block);
      if (sight.display === 'block') this.closeLine();
    }
  }

  private addText(node: Text, block: Element, preserves: boolean): void {
    for (const { 0: run, index } of node.data.matchAll(
      preserves ? preservedRuns : collapsingRuns,
    )) {
      const place = { node, offset: index };
      if (preserves && run === '\n') this.breakLine(place, block);
      else if (preserves || !/^[ \t\r\n]/.test(run)) this.add(run, place, block);
      else if (this.lineIsOpen) this.space ??= place;
      this.points.forEach(({ node: holder, offset }, which) => {
        const rest = index + run.length - offset;
        if (holder !== node || rest < 0) return;
        const wasAdded = this.lineIsOpen && !this.space;
        this.offsets[which] ??= wasAdded
          ? this.text.length - Math.min(rest, run.length)
          : this.text.length + (rest === 0 ? 1 : 0);
      });
    }
  }

  private add(run: string, place: Point, block: Element): void {
    const { space } = this;
    this.space = undefined;
    if (space) this.add(' ', space, block);
    if (!this.lineIsOpen && this.pieces.length > 0) this.text += '\n';
    this.lineIsOpen = true;
    const from = this.text.length;
    // Browsers swap spaces and no-break spaces as they see fit while a person types.
    this.text += run.replaceAll('\u00a0', ' ');
    this.pieces.push({ ...place, block, from, to: this.text.length });
  }

  private breakLine(place: Point, block: Element): void {
    if (!this.lineIsOpen) this.add('', place, block);
    this.closeLine();
  }

  private closeLine(): void {
    this.lineIsOpen = false;
    this.space = undefined;
  }

  private pass(isHere: (point: Point) => boolean): void {
    this.points.forEach((point, which) => {
      if (!isHere(point)) return;
      // A selection that starts between two lines starts on the second.
      const skipsBreak = which === 0 && !this.lineIsOpen && this.pieces.length > 0;
      this.offsets[which] ??= this.text.length + (skipsBreak || this.space ? 1 : 0);
    });
  }
}

/** Maps the text in an element, and a range of the DOM if it lies in there. */
export function mapText(
  root: Element,
  range?: AbstractRange,
  leftOut: readonly Element[] = [],
): TextMap {
  const mapper = new Mapper(
    range
      ? [
          { node: range.startContainer, offset: range.startOffset },
          { node: range.endContainer, offset: range.endOffset },
        ]
      : [],
    leftOut,
  );
  const sight = sightFromTop(root);
  if (sight) mapper.walk(sight, root);
  const { text, pieces, offsets } = mapper;
  if (pieces.length === 0) pieces.push({ node: root, offset: 0, block: root, from: 0, to: 0 });
  const [start, end] = [range?.startContainer, range?.endContainer].map((node, which) =>
    node === root || node === shadowRootOf(root) ? (offsets[which] ?? text.length) : offsets[which],
  );
  if (start === undefined || end === undefined) return new TextMap(root, text, pieces);
  const from = Math.min(start, text.length);
  return new TextMap(root, text, pieces, { from, to: Math.min(Math.max(from, end), text.length) });
}
