import type { WorkWatch } from '../../../../page/settle/watch-work';

export type Value = string | number | boolean | string[];

/** A checked way to put one value into one field. */
export type Entry = {
  /** The field's value now and afterwards, as a person would say it. */
  before: string;
  after: string;
  /** What entering it clicks. That may be a link or a submit button as well as a field. */
  clicks?: Element;
  /** Enters the value and reads it back. Returns anything that the caller should know. */
  enter(work: WorkWatch): Promise<string | undefined>;
  /** Absent where the old value cannot be put back. */
  undo?: {
    /** The field's state, to tell whether someone has changed it since. */
    state(): string;
    restore(): void | Promise<void>;
  };
};

export function asText(value: Value): string {
  return Array.isArray(value) ? value.join(', ') : String(value);
}
