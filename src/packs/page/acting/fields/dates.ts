export type DateParts = { year: string; month: string; day: string };

export function parseIsoDate(text: string): DateParts | undefined {
  return /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)$/.exec(text)?.groups as DateParts | undefined;
}

const DATE_FORMAT = /^(dd|mm|yyyy)([./-])(dd|mm)\2(dd|mm|yyyy)$/i;

/** Writes an ISO date the way a placeholder such as "MM/DD/YYYY" asks. Other text stays as it is. */
export function inFormatOf(placeholder: string, text: string): string {
  const date = parseIsoDate(text);
  if (!date || !DATE_FORMAT.test(placeholder)) return text;
  return placeholder
    .replace(/yyyy/i, date.year)
    .replace(/mm/i, date.month)
    .replace(/dd/i, date.day);
}
