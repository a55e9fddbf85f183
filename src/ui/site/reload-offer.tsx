import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import browser from 'webextension-polyfill';
import type { TabView } from '../../broker/commands-contract';
import { Button } from '../kit/button';

export function ReloadOffer({ tab }: { tab: TabView }): ReactNode {
  if (!tab.on || !tab.loadedBeforeOn) return null;
  return (
    <div className="row muted small">
      <p className="grow">A few things here work only after a reload.</p>
      <Button small look="quiet" icon={RotateCw} onClick={() => browser.tabs.reload(tab.id)}>
        Reload
      </Button>
    </div>
  );
}
