import { asPageSees } from '../../platform/page-view';

/**
 * No event turns CSS `:hover` on. So the page's own rules are widened in place to match an
 * attribute too, which keeps their order, layer and specificity. Rules in a style sheet from
 * another origin cannot be read, and stay as they are.
 */
const MARK = 'data-siterig-hover';
const PLAIN_HOVER = /(?<!\\):hover(?![\w-]|, ?\[data-siterig-hover)/g;

let marked: Element[] = [];

/** Classes are told by their fields, since a page's own objects are no instances of this world's. */
function isStyleRule(rule: CSSRule): rule is CSSStyleRule {
  return 'selectorText' in rule;
}

function widen(rules: CSSRuleList): void {
  for (const rule of rules) {
    if (isStyleRule(rule) && rule.selectorText.includes(':hover')) {
      rule.selectorText = rule.selectorText.replace(PLAIN_HOVER, `:is(:hover, [${MARK}])`);
    }
    if (rule instanceof CSSImportRule && rule.styleSheet) widenSheet(rule.styleSheet);
    if ('cssRules' in rule) widen(rule.cssRules as CSSRuleList);
  }
}

function widenSheet(sheet: CSSStyleSheet): void {
  try {
    widen(sheet.cssRules);
  } catch (error) {
    if ((error as DOMException).name !== 'SecurityError') throw error;
  }
}

/** Ends the hover of every element that is not in `kept`. */
export function leaveHover(kept: readonly Element[]): void {
  for (const element of marked) if (!kept.includes(element)) element.removeAttribute(MARK);
  marked = marked.filter((element) => kept.includes(element));
}

function yieldToPerson(event: Event): void {
  if (!event.isTrusted) return;
  leaveHover([]);
  window.removeEventListener('pointerdown', yieldToPerson, true);
}

/** Styles an element and its ancestors as hovered, until our pointer leaves or the person clicks. */
export function styleAsHovered(chain: readonly Element[]): void {
  for (const root of new Set(chain.map((element) => element.getRootNode() as Document))) {
    for (const sheet of root.styleSheets) widenSheet(sheet);
    for (const sheet of asPageSees(root).adoptedStyleSheets) widenSheet(sheet);
  }
  marked = [...chain];
  for (const element of marked) element.setAttribute(MARK, '');
  window.addEventListener('pointerdown', yieldToPerson, true);
}
