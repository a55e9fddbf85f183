import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import browser from 'webextension-polyfill';
import type { TabView } from '../../broker/commands-contract';
import { Button } from '../kit/button';

const REASON = 'A few things here work only after a reload.';

/** `brief` leaves just an icon, with the reason as its name. */
export function ReloadOffer({ tab, brief }: { tab: TabView; brief?: boolean }): ReactNode {
  if (!tab.on || !tab.loadedBeforeOn) return null;
  const button = {
    small: true,
    look: 'quiet',
    icon: RotateCw,
    onClick: () => browser.tabs.reload(tab.id),
  } as const;
  if (brief) return <Button {...button} label={`Reload the page. ${REASON}`} />;
  return (
    <div className="row muted small">
      <p className="grow">{REASON}</p>
      <Button {...button}>Reload</Button>
    </div>
  );
}
