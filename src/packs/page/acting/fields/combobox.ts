import { closestOf, isInside, queryAll } from '../../../../page/composed-tree';
import { isEditable, isTextField, type TextField } from '../../../../page/input/fields';
import { moveFocus } from '../../../../page/input/focus';
import { pressKey } from '../../../../page/input/keyboard';
import { keyFor } from '../../../../page/input/keys';
import { ancestry } from '../../../../page/input/pointer';
import { cannot, checkEnabled } from '../../../../page/input/reach';
import { referencedBy } from '../../../../page/labels';
import { nameOf, visibleText } from '../../../../page/names';
import type { WorkWatch } from '../../../../page/settle/watch-work';
import { isVisible } from '../../../../page/visibility';
import { clickPart } from './click-part';
import { asText, type Entry, type Value } from './entry';
import { named, noSuchOption, type Option, plain } from './options';
import { replaceText } from './text';

export const COMBOBOXES =
  '[role=combobox], [role=listbox], [aria-haspopup=listbox], input[aria-autocomplete=list]';

const OPTIONS = '[role=option], [role=menuitem], [role=treeitem]';

function listsOf(box: Element): Element[] {
  if (box.matches('[role=listbox]')) return [box];
  const owner = closestOf(box, '[aria-controls], [aria-owns]');
  return owner ? ['aria-controls', 'aria-owns'].flatMap((name) => referencedBy(owner, name)) : [];
}

/** `strangers` were on show before the box was opened, so they belong to something else. */
function optionsOf(box: Element, strangers: Set<Element>): Option<Element>[] {
  const lists = listsOf(box);
  let items =
    lists.length > 0
      ? lists.flatMap((list) => queryAll(OPTIONS, list))
      : queryAll(OPTIONS).filter((item) => !strangers.has(item));
  items = items.filter((item) => item.getBoundingClientRect().width > 0 && item.checkVisibility());
  // A virtual list may keep its roles on a copy for screen readers, beside the rows on show.
  if (items.length === 0 && lists[0]?.parentElement && box.ariaExpanded === 'true') {
    items = queryAll('[title]', lists[0].parentElement).filter(isVisible);
  }
  return items.map((item) => ({ item, label: nameOf(item) || visibleText(item) }));
}

function shownBy(box: Element): string {
  return isTextField(box) ? box.value : visibleText(box);
}

/** Whether the label stands beside the box, as a chip or as the one value. */
function showsBeside(box: Element, label: string): boolean {
  const lists = listsOf(box);
  const widget = ancestry(box)
    .slice(1, 4)
    .findLast((each) =>
      queryAll(COMBOBOXES, each).every((other) => other === box || lists.includes(other)),
    );
  return queryAll('*', widget ?? box).some(
    (each) =>
      plain(each.textContent) === plain(label) &&
      !each.matches('label') &&
      !lists.some((list) => isInside(each, list) || isInside(list, each)) &&
      isVisible(each),
  );
}

/** Widgets show the choice in the box, beside it, or as a mark in the list. */
function showsChoice(box: Element, { item, label }: Option<Element>): boolean {
  if (item.isConnected && [item.ariaSelected, item.ariaChecked].includes('true')) return true;
  if (!box.isConnected || showsBeside(box, label)) return true;
  if (box.ariaExpanded === 'true' && item.isConnected) return false;
  // The box may show less than the option's row did, or more.
  const texts = [
    shownBy(box),
    ...ancestry(box)
      .slice(1, 3)
      .map((each) => visibleText(each)),
  ].map(plain);
  return texts.some((text) => text && (text.includes(plain(label)) || plain(label).includes(text)));
}

function close(box: Element): void {
  if (box.ariaExpanded === 'true') pressKey(keyFor('Escape'), () => {});
}

/** Only leaving the box tells whether it takes any text, as a search box does, or just its options. */
async function keepsFreeText(box: TextField, text: string, work: WorkWatch): Promise<boolean> {
  if (box.value !== text) replaceText(box, text);
  await work.settle({ total: 50 });
  moveFocus(null);
  await work.settle();
  if (box.value !== text) return false;
  moveFocus(box);
  return true;
}

async function search(box: TextField, text: string, work: WorkWatch): Promise<void> {
  moveFocus(box);
  replaceText(box, text);
  await work.settle();
}

/** Returns false where the text was typed and no option bears it. */
async function choose(box: Element, label: string, work: WorkWatch): Promise<boolean> {
  const isOpen = box.ariaExpanded === 'true' || box.matches('[role=listbox]');
  const strangers = new Set(
    isOpen ? [] : queryAll(OPTIONS).filter((item) => item.checkVisibility()),
  );
  const field = isTextField(box) && isEditable(box) ? box : undefined;
  // Choosing a chip's option again would take the chip away.
  if (field?.value === '' && showsBeside(box, label)) return true;
  if (!isOpen) {
    clickPart(box);
    await work.settle(field ? { total: 50 } : {});
  }
  if (field) await search(field, label, work);
  // A search for "Paris" offers "Paris, France", which a search for all of that may not.
  const [firstWord = label] = label.split(/[\s,(]+/);
  if (field && firstWord !== label && optionsOf(box, strangers).length === 0)
    await search(field, firstWord, work);
  const options = optionsOf(box, strangers);
  const [option, other] = named(options, label);
  if (other)
    throw cannot(box, 'has several options with that label. It is open: read it and click one.');
  if (!option) {
    if (field && (await keepsFreeText(field, label, work))) return false;
    if (!field) close(box);
    await work.settle();
    throw cannot(box, noSuchOption(options, label));
  }
  const isMultiple = listsOf(box).some((list) => list.ariaMultiSelectable === 'true');
  if (isMultiple && option.item.ariaSelected === 'true') return true;
  checkEnabled(option.item);
  clickPart(option.item, box);
  await work.settle();
  if (!showsChoice(box, option))
    throw cannot(box, 'does not show the option after it was clicked. Read the page.');
  return true;
}

/** In a list of several choices, the labels given are all that stays chosen. */
async function dropOthers(box: Element, labels: string[], work: WorkWatch): Promise<void> {
  if (isTextField(box) || !listsOf(box).some((list) => list.ariaMultiSelectable === 'true')) return;
  const options = optionsOf(box, new Set());
  const kept = labels.flatMap((label) => named(options, label));
  for (const option of options.filter((each) => !kept.includes(each))) {
    if (option.item.ariaSelected !== 'true') continue;
    clickPart(option.item, box);
    await work.settle();
  }
}

/** A select or autocomplete that the page built itself: open it, type if it allows, and click. */
export function comboboxEntry(box: Element, value: Value): Entry {
  const labels = Array.isArray(value) ? value : [asText(value)];
  return {
    before: box.matches('[role=listbox]') ? '' : shownBy(box),
    after: asText(value),
    clicks: box,
    async enter(work) {
      for (const label of labels) {
        if (await choose(box, label, work)) continue;
        return 'No option has that label, so it stands as typed text.';
      }
      await dropOthers(box, labels, work);
      close(box);
      return isTextField(box) && Array.isArray(value) ? 'Earlier choices stay.' : undefined;
    },
  };
}
