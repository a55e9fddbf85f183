import { AppWindow, Ban, Paperclip, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TabView } from '../../broker/commands-contract';
import { Button } from '../kit/button';
import { ReloadOffer } from '../site/reload-offer';
import { siteName } from '../site/site-name';

type AttachedTabProps = { tab: TabView; attached: boolean; onChange(attached: boolean): void };

export function AttachedTab({ tab, attached, onChange }: AttachedTabProps): ReactNode {
  if (tab.unscriptable) {
    return (
      <p className="chip unavailable">
        <Ban aria-hidden /> {tab.unscriptable}
      </p>
    );
  }
  if (!attached) {
    return (
      <div>
        <Button small look="quiet" icon={Paperclip} onClick={() => onChange(true)}>
          Attach this tab
        </Button>
      </div>
    );
  }
  const site = siteName(tab.origin);
  return (
    <div className="chip">
      <AppWindow role="img" aria-label="Attached tab" />
      <div className="grow">
        <p className="clip">{tab.title || site}</p>
        <p className="chip-note muted">{tab.on ? site : `Sending turns on ${site}`}</p>
      </div>
      <ReloadOffer tab={tab} brief />
      <Button
        small
        look="quiet"
        icon={X}
        label="Do not attach this tab"
        onClick={() => onChange(false)}
      />
    </div>
  );
}
