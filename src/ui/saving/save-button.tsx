import { BookmarkPlus, type LucideIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Draft } from '../../saving/draft';
import { Button } from '../kit/button';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';
import { Review } from './review';

type SaveButtonProps = {
  draft(): Promise<Draft>;
  onSaved?(): void;
  icon?: LucideIcon;
  disabled?: boolean;
  children?: ReactNode;
};

/** Opens the review of a draft. */
export function SaveButton({
  draft,
  onSaved,
  icon = BookmarkPlus,
  disabled,
  children = 'Save as action',
}: SaveButtonProps): ReactNode {
  const [open, setOpen] = useState<Draft>();
  const [saved, setSaved] = useState<string>();
  const attempt = useAttempt();

  function finish(name: string): void {
    setOpen(undefined);
    setSaved(name);
    onSaved?.();
  }

  return (
    <div className="stack tight">
      <div>
        <Button
          small
          icon={icon}
          disabled={disabled}
          onClick={() => attempt.run(async () => setOpen(await draft()))}
        >
          {children}
        </Button>
      </div>
      <Notice tone="error">{attempt.error}</Notice>
      <Notice tone="good">{saved && `Saved. Type /${saved} in the chat to run it.`}</Notice>
      {open && <Review first={open} onSaved={finish} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
