import type { ReactNode } from 'react';

type SwitchProps = { label: string; on: boolean; onChange(on: boolean): void };

/** The label is for screen readers: put the visible words beside it. */
export function Switch({ label, on, onChange }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-label={label}
      aria-checked={on}
      onClick={() => onChange(!on)}
    >
      <span />
    </button>
  );
}
