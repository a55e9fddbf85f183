import { childrenOf, isElement } from './composed-tree';
import { labelsOf } from './labels';
import { oncePerPass } from './one-pass';
import { captionedRoles, type Field, isField, roleOf } from './roles';
import { isLegible, type Sight, sightFromTop, sightOf } from './visibility';

/** A name may be text that nobody sees, so it gets no room for a speech. */
export const longestName = 100;

/** Icon fonts draw from the private use area, which means nothing as text. */
export function tidy(text: string): string {
  return text.replace(/[\s\u200b\ue000-\uf8ff]+/g, ' ').trim();
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}

const textless = new Set(['script', 'style', 'noscript', 'select', 'textarea', 'desc']);

/** The text that a person sees in an element, on one line. It stops soon after `limit`. */
export function visibleText(element: Element, limit = Infinity): string {
  const sight = sightFromTop(element);
  return sight ? textInSight(sight, limit) : '';
}

export function textInSight(start: Sight, limit = Infinity): string {
  let text = '';
  const collect = (parent: Sight): void => {
    for (const node of childrenOf(parent.element)) {
      if (text.length > limit) return;
      if (node instanceof Text) {
        if (!node.data.trim()) text += text.endsWith(' ') ? '' : ' ';
        else if (isLegible(node, parent)) text += node.data;
      } else if (isElement(node) && !textless.has(node.localName)) {
        const sight = sightOf(node, parent);
        if (!sight || (sight.display !== 'contents' && !node.checkVisibility())) continue;
        const gap = sight.display === 'inline' && node.localName !== 'br' ? '' : ' ';
        text += gap;
        collect(sight);
        text += gap;
      }
    }
  };
  collect(start);
  return tidy(text);
}

/** As a screen reader has it: with pictures' names and text meant for it alone, without values. */
function spokenText(element: Element, named: Element): string {
  let text = '';
  for (const node of childrenOf(element)) {
    if (text.length > longestName * 4) break;
    if (node instanceof Text) text += node.data;
    if (!isElement(node) || node === named || textless.has(node.localName)) continue;
    if (node.localName === 'path') continue;
    const { display, visibility } = getComputedStyle(node);
    const isTitle = node.localName === 'title';
    if (!isTitle && (display === 'none' || visibility !== 'visible')) continue;
    const label = node.getAttribute('aria-label') || node.getAttribute('alt');
    const part = label || spokenText(node, named);
    text += display === 'inline' && !label && node.localName !== 'br' ? part : ` ${part} `;
  }
  return text;
}

/** The name that the page gives apart from the element's content. */
export const labelOf = oncePerPass((element: Element): string => {
  const own = element.hasAttribute('aria-labelledby') ? '' : element.getAttribute('aria-label');
  const text =
    own?.trim() ||
    labelsOf(element)
      .map((label) => label.getAttribute('aria-label') || spokenText(label, element))
      .join(' ')
      .trim() ||
    element.getAttribute('aria-label');
  return text ? shorten(tidy(text), longestName) : '';
});

function contentNameOf(element: Element, role: string): string {
  if (element instanceof HTMLInputElement) {
    if (role !== 'button') return '';
    return element.alt || element.value || (element.type === 'button' ? '' : element.type);
  }
  if (element instanceof HTMLTableElement) {
    return element.caption ? spokenText(element.caption, element) : '';
  }
  if (element instanceof SVGElement && !captionedRoles.has(role)) {
    return element.querySelector(':scope > title')?.textContent ?? spokenText(element, element);
  }
  const isNamedByContent =
    captionedRoles.has(role) || /^$|heading|cell|header|item|row$/.test(role);
  return element.getAttribute('alt') || (isNamedByContent ? spokenText(element, element) : '');
}

function drawnText(element: Element): string {
  return ['::before', '::after']
    .map((pseudo) => /^"(.*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1] ?? '')
    .join('');
}

/** The last resort for a button that is only a picture: what its author called the picture. */
function iconNameOf(element: Element): string {
  const icon = element.querySelector('svg, i, [class*=icon]') ?? element;
  const classes = `${icon.getAttribute('data-icon') ?? ''} ${icon.getAttribute('class') ?? ''}`;
  const named = /.*\b(?:icon-tabler|icon|fa|bi|mdi|lucide)-([a-z][a-z-]+)/.exec(classes);
  return named?.[1] ?? icon.getAttribute('data-icon') ?? '';
}

/** What the form sends for a field says something of it, where nothing else does. */
function submittedNameOf({ type, name, value }: Field): string {
  const isChoice = (type === 'radio' || type === 'checkbox') && value !== 'on';
  return isChoice && /\p{L}/u.test(value) ? shorten(value, 30) : type === 'radio' ? '' : name;
}

export function nameOf(element: Element, role = roleOf(element)): string {
  const name =
    labelOf(element) ||
    tidy(contentNameOf(element, role)) ||
    element.getAttribute('title') ||
    element.getAttribute('placeholder') ||
    element.getAttribute('aria-placeholder') ||
    (isField(element) && submittedNameOf(element)) ||
    (role === 'button' || role === 'link' || role === ''
      ? tidy(drawnText(element)) || iconNameOf(element)
      : '');
  return shorten(tidy(name), longestName);
}
