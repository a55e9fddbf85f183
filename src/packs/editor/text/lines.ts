import type { Span } from './spans';

/** Both count from zero. Editors disagree on offsets where lines end in CRLF, but not on these. */
export type Position = { line: number; column: number };

export type PositionSpan = { from: Position; to: Position };

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** Converts between offsets and positions, walking only as far as it must from the last answer. */
export class Lines {
  private line = 0;
  private start = 0;

  constructor(private readonly text: string) {}

  positionAt(offset: number): Position {
    if (offset < this.start) this.rewind();
    while (this.advanceUpTo(offset));
    return { line: this.line, column: offset - this.start };
  }

  /** A line past the last one is at the end of the text. */
  offsetAt({ line, column }: Position): number {
    if (line < this.line) this.rewind();
    while (this.line < line && this.advanceUpTo(this.text.length));
    return this.line < line ? this.text.length : this.start + column;
  }

  /** As a person counts, from one. */
  numberAt(offset: number): number {
    return this.positionAt(offset).line + 1;
  }

  positionsOf({ from, to }: Span): PositionSpan {
    return { from: this.positionAt(from), to: this.positionAt(to) };
  }

  /** "line 4" or "lines 4-9". */
  inWords({ from, to }: Span): string {
    const [first, last] = [this.numberAt(from), this.numberAt(to)];
    return first === last ? `line ${first}` : `lines ${first}-${last}`;
  }

  private advanceUpTo(offset: number): boolean {
    const end = this.text.indexOf('\n', this.start);
    if (end < 0 || end >= offset) return false;
    this.line++;
    this.start = end + 1;
    return true;
  }

  private rewind(): void {
    this.line = 0;
    this.start = 0;
  }
}

/** The rest of the lines that a span touches, up to `reach` characters on each side. */
export function surroundings(text: string, { from, to }: Span, reach = 60): [string, string] {
  const [start, end] = [lineStart(text, from), lineEnd(text, to)];
  return [
    (from - start > reach ? '…' : '') + text.slice(Math.max(start, from - reach), from),
    text.slice(to, Math.min(end, to + reach)) + (end - to > reach ? '…' : ''),
  ];
}

/** A span in its line, short enough to quote. */
export function excerpt(text: string, span: Span): string {
  const [before, after] = surroundings(text, span);
  return (before + shorten(text.slice(span.from, span.to)) + after).toWellFormed();
}

export function shorten(text: string, length = 240): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length / 2)} … ${text.slice(-length / 2)}`.toWellFormed();
}

export function withPlainNewlines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}
