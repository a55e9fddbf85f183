import { RadioGroup } from 'radix-ui';
import type { ReactNode } from 'react';

type ChoiceProps<Value extends string> = {
  label: string;
  /** Each value with the words that stand for it. */
  options: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
};

/** A few values side by side, one of them chosen. */
export function Choice<Value extends string>({
  label,
  options,
  value,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <RadioGroup.Root className="choice" aria-label={label} value={value} onValueChange={onChange}>
      {Object.entries<string>(options).map(([option, words]) => (
        <RadioGroup.Item key={option} value={option}>
          {words}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
