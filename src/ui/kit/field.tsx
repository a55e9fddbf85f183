import { type ComponentProps, type ReactNode, useId } from 'react';

type Labelled = { label: ReactNode; hint?: ReactNode };

type ControlProps = { id: string; className: string; 'aria-describedby'?: string };

/** Labels any control: spread what `children` is given on it. */
export function Field({
  label,
  hint,
  children,
}: Labelled & { children(control: ControlProps): ReactNode }): ReactNode {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, className: 'input', 'aria-describedby': hintId })}
      {hint && (
        <p id={hintId} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, ...rest }: Labelled & ComponentProps<'input'>): ReactNode {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input spellCheck={false} autoComplete="off" {...control} {...rest} />}
    </Field>
  );
}
