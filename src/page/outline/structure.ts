import { labelOf, nameOf } from '../names';
import { oncePerPass } from '../one-pass';
import { textsOfRow } from '../rows';
import type { Sight } from '../visibility';
import { scrolls } from '../visibility-clip';
import { quote } from './controls';

/** Parts of a page that get a line of their own above their content. */
const titledRoles = new Set(
  'navigation main search alert tablist menubar radiogroup toolbar tabpanel tooltip'.split(' '),
);
const namedRoles = new Set(['form', 'group', 'region']);
const dialogRoles = new Set(['dialog', 'alertdialog', 'listbox', 'menu', 'tree']);

export const tableRoles = new Set(['table', 'grid', 'treegrid']);
export const cellRoles = new Set(['cell', 'gridcell', 'columnheader', 'rowheader']);

export function titleOf(element: Element, role: string): string {
  if (titledRoles.has(role)) return `${role}${quote(labelOf(element))}:`;
  const label = namedRoles.has(role) && element.getAttribute('aria-label') && labelOf(element);
  return label ? `${role}${quote(label)}:` : '';
}

/** A virtual grid draws a few of its rows and declares how many it has. */
export function declaredRowCount(table: Element): number | undefined {
  const count = Number(table.getAttribute('aria-rowcount'));
  return count > 0 ? count : undefined;
}

/** Asked for every row, and the answer takes a search of the whole table. */
export const isLayoutTable = oncePerPass(
  (table: Element): boolean =>
    table instanceof HTMLTableElement && table.querySelector('table') !== null,
);

function tableWords(table: Element, role: string): string {
  const drawn =
    table instanceof HTMLTableElement ? table.rows : table.querySelectorAll('[role=row]');
  const count = declaredRowCount(table) ?? drawn.length;
  return `${role}${quote(labelOf(table))} ${count} rows`;
}

function scrollWords({ element, style }: Sight): string {
  const down = element.scrollHeight - element.clientHeight;
  if (down > 8 && scrolls(style.overflowY)) {
    return `scrollable ${Math.round((100 * Math.abs(element.scrollTop)) / down)}%`;
  }
  const across = element.scrollWidth - element.clientWidth;
  return across > 8 && scrolls(style.overflowX) ? 'scrollable sideways' : '';
}

/** A date picker's day, month and year are filled as one. */
function isFieldInParts(element: Element, role: string): boolean {
  return role === 'group' && element.querySelector('[role=spinbutton]') !== null;
}

/** The words for a container that has a ref, because an action can be aimed at it. */
export function containerWords(sight: Sight, role: string): string {
  const { element } = sight;
  const scrolling = sight.overflows ? scrollWords(sight) : '';
  let words = '';
  if (tableRoles.has(role) && !isLayoutTable(element)) words = tableWords(element, role);
  else if (dialogRoles.has(role) || isFieldInParts(element, role))
    words = `${role}${quote(labelOf(element))}`;
  else if (role === 'editor') words = `editor${quote(nameOf(element, role))}`;
  return words && scrolling ? `${words} ${scrolling}` : words || scrolling;
}

export function prefixOf(element: Element, role: string, listDepth: number): string {
  if (role === 'listitem') return `${' '.repeat(Math.min(listDepth, 8))}- `;
  if (role !== 'heading') return '';
  const level = Number(element.getAttribute('aria-level') ?? element.localName[1]);
  return `${'#'.repeat(level >= 1 && level <= 6 ? level : 2)} `;
}

/** What marks an element with no role as one that a person would click or drag. */
export function affordanceOf({ element, style, parent }: Sight, role = ''): string {
  const { cursor } = style;
  if (cursor !== 'auto' && cursor !== parent?.style.cursor) {
    if (cursor === 'pointer') return 'clickable';
    if (cursor === 'grab' || cursor === 'move') return 'draggable';
  }
  if (element.hasAttribute('onclick')) return 'clickable';
  if (element.getAttribute('draggable') === 'true') return 'draggable';
  const tabIndex = element.getAttribute('tabindex');
  if (tabIndex !== null && role === 'gridcell') return 'cell';
  return tabIndex === '0' ? 'focusable' : '';
}

/** Such a box needs no ref beside theirs. */
export function onlyWrapsControls(element: Element): boolean {
  const control = element.querySelector('button, input:not([aria-hidden], [type=hidden]), select');
  return !!control?.checkVisibility() && textsOfRow(element, element).length === 0;
}

const editorLines = '.view-line, .cm-line, .CodeMirror-line, .ace_line';

/** A code editor draws only the lines in view, and keeps them in any order. */
export function drawnLinesOf(editor: Element): Element[] {
  return [...editor.querySelectorAll(editorLines)]
    .map((line) => ({ line, top: line.getBoundingClientRect().top }))
    .sort((first, second) => first.top - second.top)
    .map(({ line }) => line);
}
