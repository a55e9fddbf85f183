import { ArrowUp, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import browser from 'webextension-polyfill';
import type { ConversationView, ModelSettings } from '../../agent/commands';
import { background } from '../../commands/client';
import { withoutSecrets } from '../../page/secrets';
import { Button } from '../kit/button';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';
import { useSlash } from '../saving/use-slash';
import { useFrontTabId, useTabView } from '../site/use-tab';
import { AttachedTab } from './attached-tab';
import './composer.css';

/** The key code of an Enter that an input method has used, where `isComposing` is already false. */
const TAKEN_BY_INPUT_METHOD = 229;

function ModelButton({
  settings: { ready, label, connection },
}: {
  settings: ModelSettings;
}): ReactNode {
  const tone = { idle: '', connecting: 'warning', connected: 'good', failed: 'error' };
  return (
    <Button
      small
      look="quiet"
      title={connection?.message ?? 'Change the model'}
      onClick={() => browser.runtime.openOptionsPage()}
    >
      <span className="clip">{ready ? label : 'No model yet'}</span>
      {connection && connection.state !== 'idle' && (
        <span className={`tag ${tone[connection.state]}`}>{connection.state}</span>
      )}
    </Button>
  );
}

async function addressOf(tabId?: number): Promise<string | undefined> {
  const url = tabId === undefined ? undefined : (await browser.tabs.get(tabId)).url;
  return url && withoutSecrets(url);
}

type ComposerProps = { conversation?: ConversationView; settings?: ModelSettings; onSent(): void };

export function Composer({ conversation, settings, onSent }: ComposerProps): ReactNode {
  const [draft, setDraft] = useState('');
  const [attached, setAttached] = useState(true);
  const frontTabId = useFrontTabId();
  const { value: tab } = useTabView(frontTabId, conversation?.id);
  const attempt = useAttempt();
  // The complaint that there is no model goes away once there is one.
  const [lackedModel, setLackedModel] = useState(false);
  const error = lackedModel && settings?.ready ? undefined : attempt.error;
  const canSend = conversation && !conversation.running && !attempt.busy && draft.trim() !== '';

  const slash = useSlash({
    draft,
    setDraft,
    conversationId: conversation?.id,
    tab: attached ? tab : undefined,
    attempt,
    onSent,
  });
  const field = useRef<HTMLTextAreaElement>(null);
  const conversationId = conversation?.id;
  // Opening the sidebar and starting a new chat are both done in order to type.
  useEffect(() => {
    if (conversationId) field.current?.focus();
  }, [conversationId]);

  async function send(): Promise<void> {
    if (!canSend) return;
    setLackedModel(!slash.send && settings?.ready === false);
    if (slash.send) return void slash.send();
    const tabId = attached ? frontTabId : undefined;
    const start = async (): Promise<void> =>
      background.send(conversation.id, { text: draft, tabId, address: await addressOf(tabId) });
    if (!(await attempt.run(start))) return;
    setDraft((latest) => (latest.startsWith(draft) ? latest.slice(draft.length) : latest));
    onSent();
  }

  function stop(): void {
    if (conversation?.running) void attempt.run(() => background.stop(conversation.id));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing || event.keyCode === TAKEN_BY_INPUT_METHOD) return;
    if (slash.takesKey(event)) {
      event.preventDefault();
      return;
    }
    if (event.key === 'Escape') stop();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void send();
  }

  return (
    <div className="dock stack tight">
      <Notice tone="error">{error}</Notice>
      {slash.panel}
      <div className="composer">
        {tab && <AttachedTab tab={tab} attached={attached} onChange={setAttached} />}
        <textarea
          ref={field}
          rows={1}
          dir="auto"
          aria-label="Message"
          placeholder="Ask, say what to do, or type /"
          {...slash.aria}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <div className="row">
          <div className="grow">{settings && <ModelButton settings={settings} />}</div>
          {conversation?.running ? (
            // The second half of a double click on Send lands here.
            <Button icon={Square} onClick={(event) => event.detail < 2 && stop()}>
              Stop
            </Button>
          ) : (
            <Button
              look="primary"
              icon={ArrowUp}
              label="Send"
              aria-disabled={!canSend}
              onClick={send}
            />
          )}
        </div>
      </div>
    </div>
  );
}
