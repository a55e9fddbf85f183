import type { ReactNode } from 'react';
import { background } from '../../commands/client';
import { Switch } from '../kit/switch';
import type { Attempt } from '../kit/use-attempt';
import { siteName } from './site-name';

type SiteSwitchProps = { origin: string; on: boolean; attempt: Attempt };

export function SiteSwitch({ origin, on, attempt }: SiteSwitchProps): ReactNode {
  return (
    <Switch
      label={`Siterig on ${siteName(origin)}`}
      on={on}
      onChange={(wanted) => attempt.run(() => background.switchSite(origin, wanted))}
    />
  );
}
