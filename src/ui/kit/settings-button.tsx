import { Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import browser from 'webextension-polyfill';
import { Button } from './button';

export function SettingsButton(): ReactNode {
  return (
    <Button
      look="quiet"
      icon={Settings2}
      label="Settings"
      onClick={() => browser.runtime.openOptionsPage()}
    />
  );
}
