import type { ReactNode } from 'react';
import type { TabView } from '../../broker/commands-contract';
import { background } from '../../commands/client';
import { Button } from '../kit/button';
import { Code } from '../kit/code';
import { Fold } from '../kit/fold';
import { Notice } from '../kit/notice';
import { type Attempt, useAttempt } from '../kit/use-attempt';
import { useQuery } from '../kit/use-query';
import { Recorder } from '../saving/recorder';
import { ReloadOffer } from '../site/reload-offer';
import { siteName } from '../site/site-name';
import { SiteSwitch } from '../site/site-switch';
import { useFrontTabId, useTabView } from '../site/use-tab';
import { Pack } from './pack';

type PartProps = { tab: TabView; attempt: Attempt };

function SiteCard({ tab, attempt }: PartProps): ReactNode {
  const { origin, on } = tab;
  const { value: sites } = useQuery(() => background.sites(), ['sites']);
  const forChatOnly = on && sites && !sites.some((site) => site.origin === origin && site.on);
  const whileOn = forChatOnly ? 'On for this chat only.' : 'On, with the actions below.';
  return (
    <div className="card stack tight">
      <div className="row">
        <div className="grow">
          <h2>{siteName(origin)}</h2>
          <p className="muted small">
            {on ? whileOn : 'Off. The actions below apply once it is on.'}
          </p>
        </div>
        {forChatOnly && (
          <Button small onClick={() => attempt.run(() => background.switchSite(origin, true))}>
            Keep on
          </Button>
        )}
        <SiteSwitch origin={origin} on={on} attempt={attempt} />
      </div>
      <ReloadOffer tab={tab} />
    </div>
  );
}

function Rejections({ reasons }: { reasons: string[] }): ReactNode {
  if (reasons.length === 0) return null;
  return (
    <Fold title="Some of the page’s own actions are left out">
      <Code value={reasons.join('\n')} />
    </Fold>
  );
}

function Frames({ tab, attempt }: PartProps): ReactNode {
  if (!tab.on || tab.frames.length === 0) return null;
  return (
    <section className="stack tight">
      <header>
        <h2>Frames from other sites</h2>
        <p className="muted small">Each stays closed until its own site is on.</p>
      </header>
      <ul className="card rows">
        {tab.frames.map(({ origin, on }) => (
          <li key={origin} className="row">
            <span className="grow">{siteName(origin)}</span>
            <SiteSwitch origin={origin} on={on} attempt={attempt} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ThisSite({ conversationId }: { conversationId: string }): ReactNode {
  const { value: tab, error } = useTabView(useFrontTabId(), conversationId);
  const attempt = useAttempt();
  if (!tab) return <Notice tone="error">{error}</Notice>;
  return (
    <>
      {tab.unscriptable ? (
        <Notice>{tab.unscriptable}</Notice>
      ) : (
        <SiteCard tab={tab} attempt={attempt} />
      )}
      <Notice tone="error">{attempt.error}</Notice>
      {!tab.unscriptable && <Recorder tabId={tab.id} />}
      <Frames tab={tab} attempt={attempt} />
      <Rejections reasons={tab.rejections} />
      {/* What is particular to this page comes before what every page has. */}
      {tab.packs
        .toSorted((one, other) => Number(other.served) - Number(one.served))
        .map((pack) => (
          <Pack key={`${pack.served} ${pack.name}`} tab={tab} pack={pack} />
        ))}
    </>
  );
}
