import type { ReactNode } from 'react';

const hour = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const dayAndHour = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Time({ at }: { at: number }): ReactNode {
  const date = new Date(at);
  const today = date.toDateString() === new Date().toDateString();
  return <time dateTime={date.toISOString()}>{(today ? hour : dayAndHour).format(date)}</time>;
}
