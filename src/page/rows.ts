import { isElement } from './composed-tree';
import { labelsOf } from './labels';
import { isSecret } from './secrets';

const declaredRows = 'li, tr, article, [role=row], [role=listitem], [role=article]';
const pageParts = new Set(['body', 'html', 'main', 'form', 'dialog', 'nav']);
const controls = 'button, select, textarea, [role=button], [role=combobox], [contenteditable]';
const notRowText = `${controls}, script, style, ul, ol, table`;

function holderOf(element: Element): Element | null {
  return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

function isTwin(element: Element, other: Element | null): boolean {
  return other?.localName === element.localName && other.classList[0] === element.classList[0];
}

/** The first words of a field's label. */
export function labelTextOf(field: Element): string {
  const [label] = labelsOf(field);
  return (label && textsOfRow(label, field)[0]) ?? '';
}

/** Whether the box beside this one is built alike, down to a control like the one in it. */
function repeats(box: Element, control: Element): boolean {
  return [box.previousElementSibling, box.nextElementSibling].some((other) => {
    if (!other || !isTwin(box, other)) return false;
    if (box.shadowRoot) return true;
    const alike = other.getElementsByTagName(control.localName);
    const index = Array.prototype.indexOf.call(
      box.getElementsByTagName(control.localName),
      control,
    );
    const twin = other.childElementCount === box.childElementCount ? alike.item(index) : null;
    // The fields of a form stand in like boxes too, but each has its own label.
    return !!twin && isTwin(control, twin) && labelTextOf(twin) === labelTextOf(control);
  });
}

/** The first few texts of a row: what it is about, without its buttons or the lists nested in it. */
export function textsOfRow(row: Element, except: Element): string[] {
  const texts: string[] = [];
  let visits = 0;
  const collect = (parent: Element): void => {
    for (let node = (parent.shadowRoot ?? parent).firstChild; node; node = node.nextSibling) {
      if (texts.length >= 8 || ++visits > 120) return;
      if (node === except) continue;
      if (isElement(node)) {
        if (!node.matches(notRowText)) collect(node);
      } else if (node.nodeType === Node.TEXT_NODE) {
        const text = (node as Text).data.trim();
        if (text) texts.push(text.slice(0, 80));
      }
    }
  };
  collect(row);
  if (texts.length > 0 || except.localName === 'a') return texts;
  // A row of an editable grid has its words in fields.
  const field = row.querySelector<HTMLInputElement>('input:not([type]), input[type=text]');
  return field && field !== except && !isSecret(field) ? [field.value] : [];
}

/** The item of a list that a control belongs to, whether or not the page marks it as one. */
export function rowOf(element: Element): Element | undefined {
  const declared = element.closest(declaredRows) ?? undefined;
  // A link that leads somewhere tells its rows apart by itself, and pages have thousands.
  if (element.localName === 'a' && (element.getAttribute('href')?.length ?? 0) > 2) {
    if (!element.getAttribute('href')?.startsWith('javascript:')) return declared;
  }
  let box = holderOf(element);
  for (let depth = 0; box && depth < 8 && !pageParts.has(box.localName); depth++) {
    const isRow = box.matches(declaredRows) || (box.localName !== 'td' && repeats(box, element));
    if (isRow && textsOfRow(box, element).length > 0) return box;
    box = holderOf(box);
  }
  return declared;
}

/** For a control in no list: the small box around it that has words, which may be a list of one. */
export function surroundingsOf(element: Element): Element | undefined {
  let box = element.parentElement;
  for (let depth = 0; box && depth < 2 && !pageParts.has(box.localName); depth++) {
    if (box.childElementCount > 6) return undefined;
    if (textsOfRow(box, element).length > 0) return box;
    box = box.parentElement;
  }
  return undefined;
}
