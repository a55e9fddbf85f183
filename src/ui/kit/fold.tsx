import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';

/** What is folded away is not rendered, so a long list of folds stays cheap. */
export function Fold({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details className="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight aria-hidden className="chevron" />
        {title}
      </summary>
      {open && <div className="stack tight">{children}</div>}
    </details>
  );
}
