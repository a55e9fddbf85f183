import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const icons = { info: Info, good: CircleCheck, warning: TriangleAlert, error: CircleAlert };

type NoticeProps = { tone?: keyof typeof icons; children?: ReactNode };

/** Shows nothing while it has nothing to say, so an error that may be absent needs no test. */
export function Notice({ tone = 'info', children }: NoticeProps): ReactNode {
  if (!children) return null;
  const Icon = icons[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'error' ? 'alert' : 'status'}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
    </div>
  );
}
