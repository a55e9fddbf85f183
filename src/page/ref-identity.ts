import { captionedRoles, isField, roleOf } from './roles';
import { labelTextOf, rowOf, surroundingsOf, textsOfRow } from './rows';

/** What an element stood for when the model saw it. Frameworks reuse nodes for other things. */
export type Identity = {
  /** Its own words, and those that it had before an act changed them. */
  caption: string;
  formerCaption?: string;
  isCaptioned: boolean;
  /** The ancestor whose texts say which item the element is for. */
  row: Element | undefined;
  isInList: boolean;
  texts: string[];
};

/** Clocks and ages change by themselves. */
const times = /\b\d+(:\d\d)+|\b\d+ ?(s|m|h|secs?|mins?|seconds?|minutes?|hours?)\b/g;

function isSameText(first = '', second = '', varying = times): boolean {
  return first === second || first.replace(varying, '') === second.replace(varying, '');
}

export function captionOf(element: Element, isCaptioned: boolean): string {
  if (isField(element)) {
    const isChoice = /^(radio|checkbox|submit|button)$/.test(element.type);
    const label = element.getAttribute('aria-label') ?? labelTextOf(element);
    return `${element.name} ${isChoice ? element.value : ''} ${label}`;
  }
  if (!isCaptioned) return '';
  // An item of a tree or a menu holds its branch, which opens and closes.
  const hasBranch = element.localName === 'li' || element.getAttribute('role') === 'treeitem';
  const text = hasBranch ? textsOfRow(element, element)[0] : element.textContent;
  const label = element.getAttribute('aria-label') ?? '';
  return `${label} ${text?.trim().slice(0, 120)} ${element.getAttribute('href') ?? ''}`;
}

export function identityOf(element: Element, role = roleOf(element)): Identity {
  const isItem = /^(listitem|row|cell|gridcell|heading|clickable|draggable)$/.test(role);
  const isSmallBox = role === '' && element.childElementCount < 4 && element.clientHeight < 120;
  const isCaptioned = captionedRoles.has(role) || isItem || isSmallBox;
  const listRow = isCaptioned || isField(element) ? rowOf(element) : undefined;
  const row = listRow ?? (role === 'button' ? surroundingsOf(element) : undefined);
  return {
    caption: captionOf(element, isCaptioned),
    isCaptioned,
    row,
    isInList: listRow !== undefined,
    texts: row ? textsOfRow(row, element) : [],
  };
}

/** The texts up to the first with a letter in it, as a row may start with its number. */
function leadOf(texts: string[]): string {
  const end = texts.findIndex((text) => /\p{L}/u.test(text));
  return (end < 0 ? texts : texts.slice(0, end + 1)).join('\n');
}

function hasUniqueLead(row: Element, lead: string, element: Element): boolean {
  const siblings = [...(row.parentNode?.children ?? [])];
  return siblings.every((other) => other === row || leadOf(textsOfRow(other, element)) !== lead);
}

/**
 * A row is the same while its texts are. Where its lead tells it from the other rows, its figures
 * may move too, and the model's own act may change anything after the lead.
 */
export function isSameRow(element: Element, identity: Identity, afterAct: boolean): boolean {
  const { row, texts: before, isInList } = identity;
  if (!row) return true;
  if (!row.isConnected) return false;
  const now = textsOfRow(row, element);
  const matches = (varying: RegExp): boolean =>
    now.length === before.length &&
    now.every((text, index) => isSameText(text, before[index], varying));
  if (matches(times)) return true;
  if (!isInList) return afterAct || isSameText(now[0], before[0]);
  const lead = leadOf(now);
  if (before.length === 0) return afterAct;
  if (lead !== leadOf(before)) return false;
  return (afterAct || matches(/[\d.,+-]+/g)) && hasUniqueLead(row, lead, element);
}

export function isSameCaption(caption: string, identity: Identity): boolean {
  return isSameText(caption, identity.caption) || caption === identity.formerCaption;
}

export function differsInFiguresOnly(caption: string, identity: Identity): boolean {
  return isSameText(caption, identity.caption, /\d+/g);
}
