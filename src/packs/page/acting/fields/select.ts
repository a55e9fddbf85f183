import { announceValue } from '../../../../page/input/fields';
import { moveFocus } from '../../../../page/input/focus';
import { cannot } from '../../../../page/input/reach';
import { nextTask } from '../../../../page/settle/turns';
import { asText, type Entry, type Value } from './entry';
import { labelsIn, named, noSuchOption } from './options';

function inLabels(options: HTMLOptionElement[]): string {
  return options.map(({ label }) => label).join(', ');
}

export function selectEntry(select: HTMLSelectElement, value: Value): Entry {
  const options = [...select.options]
    .filter((option) => !option.hidden || option.selected)
    .map((item) => ({ item, label: item.label, value: item.value }));
  const wanted = (select.multiple ? labelsIn(value, options) : [asText(value)]).map((label) => {
    const found = named(options, label).map(({ item }) => item);
    const [option, other] = found.filter((each) => !each.matches(':disabled'));
    if (!option)
      throw cannot(
        select,
        found.length > 0 ? 'has that option disabled.' : noSuchOption(options, label),
      );
    if (other && other.value !== option.value) {
      const values = found.map((each) => JSON.stringify(each.value)).join(', ');
      throw cannot(
        select,
        `has several options with that label. Give one of their values: ${values}.`,
      );
    }
    return option;
  });
  const chosen = (): HTMLOptionElement[] => [...select.options].filter(({ selected }) => selected);
  // A framework may make the options anew, so they are known by value.
  const valuesOf = (list: HTMLOptionElement[]): string[] =>
    list.map((option) => option.value).sort();
  const state = (): string => JSON.stringify(valuesOf(chosen()));
  const choose = (list: HTMLOptionElement[]): void => {
    const values = new Set(valuesOf(list));
    const isCurrent = list.every((option) => select.contains(option));
    select.selectedIndex = -1;
    for (const option of select.options) {
      if (isCurrent ? list.includes(option) : values.has(option.value)) option.selected = true;
    }
    announceValue(select);
  };
  const earlier = chosen();
  return {
    before: inLabels(earlier),
    after: inLabels(wanted),
    async enter() {
      moveFocus(select);
      choose(wanted);
      await nextTask();
      if (state() === JSON.stringify(valuesOf([...new Set(wanted)]))) return undefined;
      throw cannot(select, 'did not keep that option: the page changed it back.');
    },
    undo: { state, restore: () => choose(earlier) },
  };
}
