import type { LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import './calls.css';

export type KnotLook = {
  icon: LucideIcon;
  tone: 'plain' | 'busy' | 'waiting' | 'good' | 'bad';
  words: string;
};

type KnotProps = {
  look: KnotLook;
  title: ReactNode;
  aside?: ReactNode;
  /** A line under the title, such as who called and when. */
  byline?: ReactNode;
  /** Shown when the knot is opened. */
  details: ReactNode;
  children?: ReactNode;
};

/** One event on the line that runs down a turn or the log. */
export function Knot({ look, title, aside, byline, details, children }: KnotProps): ReactNode {
  const [open, setOpen] = useState(false);
  const { icon: Icon, tone, words } = look;
  return (
    <div className={`knot ${tone}`}>
      <button
        type="button"
        className="knot-head"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <span className="knot-mark" role="img" aria-label={words} title={words}>
          <Icon aria-hidden className={tone === 'busy' ? 'spin' : undefined} />
        </span>
        <span className="knot-title grow">{title}</span>
        <span className="knot-aside">{aside}</span>
      </button>
      <div className="knot-body stack tight">
        {byline}
        {open && details}
        {children}
      </div>
    </div>
  );
}
