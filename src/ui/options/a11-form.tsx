import { type ChangeEvent, type ReactNode, useState } from 'react';
import { exposureOf } from '../../backends/a11/address';
import type { A11Choices, A11Provider, BackendTool } from '../../backends/a11/commands';
import { background } from '../../commands/client';
import { Button } from '../kit/button';
import { Field, TextField } from '../kit/field';
import { Notice } from '../kit/notice';
import { Switch } from '../kit/switch';
import { useAttempt } from '../kit/use-attempt';
import { useQuery } from '../kit/use-query';
import { A11Tools } from './a11-tools';

/** A provider without `baseUrl` takes none from a client. */
const providers: Record<A11Provider, { label: string; baseUrl?: string }> = {
  ollama: { label: 'Ollama', baseUrl: 'http://127.0.0.1:11434' },
  claude: { label: 'Claude' },
  gemini: { label: 'Gemini' },
  openai: { label: 'OpenAI', baseUrl: 'https://api.openai.com/v1' },
  vllm: { label: 'vLLM or another OpenAI-compatible server', baseUrl: 'http://127.0.0.1:8000/v1' },
};

const states = {
  idle: { words: 'Not connected', className: 'tag' },
  connecting: { words: 'Connecting', className: 'tag' },
  connected: { words: 'Connected', className: 'tag good' },
  failed: { words: 'Reconnecting', className: 'tag error' },
};

export function A11Form({ saved }: { saved: A11Choices & { hasKey: boolean } }): ReactNode {
  const [edits, setEdits] = useState<Partial<A11Choices> & { key?: string }>({});
  const [tools, setTools] = useState<BackendTool[]>();
  const attempt = useAttempt();
  const connection = useQuery(() => background.modelSettings(), ['providers']).value?.connection;
  const state = states[connection?.state ?? 'idle'];
  const draft = { ...saved, ...edits };
  const exposure = exposureOf(draft.url);
  const usualBaseUrl = providers[draft.provider].baseUrl;
  const keepsKey =
    saved.hasKey &&
    (['url', 'provider', 'baseUrl'] as const).every((at) => draft[at] === saved[at]);

  function edit(change: typeof edits): void {
    setEdits({ ...edits, ...change });
    setTools(undefined);
  }

  function text(name: 'model' | 'baseUrl' | 'key'): object {
    const onChange = ({ target }: ChangeEvent<HTMLInputElement>): void =>
      edit({ [name]: target.value });
    return { value: draft[name] ?? '', onChange };
  }

  async function saveAndTest(): Promise<void> {
    setTools(undefined);
    await background.updateA11({ ...edits, key: edits.key || undefined });
    setEdits({});
    setTools(await background.testA11());
  }

  return (
    <>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void attempt.run(saveAndTest);
        }}
      >
        <TextField
          label="Address"
          placeholder="ws://127.0.0.1:9010/a11-demos"
          required
          value={draft.url}
          onChange={({ target }) => edit({ url: target.value, exposureAccepted: false })}
        />
        <Notice tone="warning">{exposure}</Notice>
        {exposure && (
          <div className="row">
            <Switch
              label="Send unencrypted all the same"
              on={draft.exposureAccepted}
              onChange={(exposureAccepted) => edit({ exposureAccepted })}
            />
            <span aria-hidden>Send unencrypted all the same</span>
          </div>
        )}
        <Field label="Provider on the backend">
          {(control) => (
            <select
              {...control}
              value={draft.provider}
              onChange={({ target }) =>
                edit({ provider: target.value as A11Provider, baseUrl: '' })
              }
            >
              {Object.entries(providers).map(([id, { label }]) => (
                <option key={id} value={id}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Field>
        <TextField label="Model on the backend" {...text('model')} />
        {usualBaseUrl && (
          <TextField
            label="Provider’s base URL"
            hint="As the backend sees it: 127.0.0.1 is the backend’s own machine."
            placeholder={usualBaseUrl}
            {...text('baseUrl')}
          />
        )}
        <TextField
          label="Key to send to the backend"
          type="password"
          hint="Leave it empty if the backend has its own. A key is sent only to the address that it was entered for."
          placeholder={keepsKey ? 'Saved' : ''}
          {...text('key')}
        />
        <div className="row wrap">
          <Button type="submit" look="primary" disabled={attempt.busy}>
            Save and test
          </Button>
          {keepsKey && (
            <Button onClick={() => attempt.run(() => background.updateA11({ key: '' }))}>
              Delete the key
            </Button>
          )}
          <span role="status" className={state.className}>
            {state.words}
          </span>
        </div>
        <Notice tone="error">{attempt.error ?? connection?.message}</Notice>
        <Notice tone="good">
          {tools && connection?.state === 'connected' && 'Saved. The A11 backend answered.'}
        </Notice>
      </form>
      <A11Tools listed={tools} allowed={saved.allowedTools} />
    </>
  );
}
