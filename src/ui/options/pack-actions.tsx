import type { ReactNode } from 'react';
import type { PackView } from '../../broker/pack-commands';

const effects = {
  read: { label: 'Reads, without asking', look: 'tag' },
  write: { label: 'Makes changes', look: 'tag warning' },
};

/** Each action with its steps. The descriptions are the author's claims; the rest is derived. */
export function PackActions({ actions }: Pick<PackView, 'actions'>): ReactNode {
  return (
    <ul className="stack">
      {actions.map(({ name, description, effect, steps }) => (
        <li key={name} className="stack tight">
          <div className="row wrap">
            <strong>
              <code>{name}</code>
            </strong>
            <span className={effects[effect].look}>{effects[effect].label}</span>
          </div>
          <p className="muted small">{description}</p>
          <ol className="pack-steps">
            {steps.map((step, index) => (
              <li key={index}>{step}</li>
            ))}
          </ol>
        </li>
      ))}
    </ul>
  );
}
