import { asText, type Value } from './entry';

export type Option<Item> = { item: Item; label: string; value?: string };

const MOST_LISTED = 20;

export function plain(text: string): string {
  return text.normalize().replace(/\s+/g, ' ').trim().toLowerCase();
}

/** The options that the words name: by label, else by value. */
export function named<Item>(options: Option<Item>[], wanted: string): Option<Item>[] {
  const tests = [
    ({ label }: Option<Item>) => label === wanted,
    ({ label }: Option<Item>) => plain(label) === plain(wanted),
    ({ value }: Option<Item>) => value === wanted,
  ];
  return tests.map((test) => options.filter(test)).find((found) => found.length > 0) ?? [];
}

/** A list of labels may come as one text with commas, unless that text is a label itself. */
export function labelsIn(value: Value, options: Option<unknown>[]): string[] {
  if (Array.isArray(value)) return value;
  const text = asText(value);
  return named(options, text).length > 0 ? [text] : text.split(/\s*,\s*/).filter(Boolean);
}

export function noSuchOption(options: Option<unknown>[], wanted: string): string {
  const near = options.filter(({ label }) => plain(label).includes(plain(wanted)));
  const shown = near.length > 0 ? near : options;
  const labels = shown.slice(0, MOST_LISTED).map(({ label }) => JSON.stringify(label));
  const more = shown.length > MOST_LISTED ? ` and ${shown.length - MOST_LISTED} more` : '';
  return `has no option with that label. It has ${labels.join(', ') || 'none'}${more}.`;
}
