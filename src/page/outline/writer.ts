import type { Sight } from '../visibility';
import type { Lines } from './lines';

/** What an element's ancestors decide about how it is written. */
export type Setting = {
  /** Blocks share a line, as in a table's row. */
  isFlat: boolean;
  keepsSpace: boolean;
  /** Inside a control, where a pointer cursor says nothing new. */
  isInControl: boolean;
  /** Inside a label, whose text is written as its field's name. */
  isLabel: boolean;
  listDepth: number;
};

export const topSetting: Setting = {
  isFlat: false,
  keepsSpace: false,
  isInControl: false,
  isLabel: false,
  listDepth: 0,
};

/** The walk, as the code that writes one element sees it. */
export type Writer = {
  lines: Lines;
  /** Above zero inside a control, which is never cut in two. */
  unbroken: number;
  readonly root: Element;
  mark(element: Element, role: string): string;
  /** Whether the element began in an earlier part of the outline. */
  resumes(element: Element): boolean;
  children(parent: Sight, tag: string, setting: Setting): void;
  passFrame(frame: Element): void;
};

export function writeMarked(writer: Writer, element: Element, role: string, words: string): void {
  const { lines } = writer;
  lines.space();
  lines.write(`[${writer.mark(element, role)}] ${words}`, element);
  lines.space();
}
