import { type ReactNode, useId } from 'react';

type SectionProps = { title: string; description?: ReactNode; children: ReactNode };

/** One titled card of the options page. */
export function Section({ title, description, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section className="section stack" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {description && <p className="muted">{description}</p>}
      </header>
      <div className="card stack">{children}</div>
    </section>
  );
}
