import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ProviderUpdate, ProviderView } from '../../agent/commands';
import { background } from '../../commands/client';
import { Button } from '../kit/button';
import { TextField } from '../kit/field';
import { Fold } from '../kit/fold';
import { Notice } from '../kit/notice';
import { Switch } from '../kit/switch';
import { useAttempt } from '../kit/use-attempt';
import { ModelField } from './model-field';

type ProviderFormProps = {
  provider: ProviderView;
  /** Hears false as a test begins, and true if it passes. */
  onProven?(proven: boolean): void;
};

export function ProviderForm({ provider, onProven }: ProviderFormProps): ReactNode {
  const { id, needsKey, hasKey, canSearch, defaultBaseUrl } = provider;
  const [draft, setDraft] = useState<ProviderUpdate>({});
  const [passed, setPassed] = useState<string>();
  const attempt = useAttempt();
  const shown = { ...provider, ...draft };
  const unsaved = Object.keys(draft).length > 0;

  function edit(update: ProviderUpdate): void {
    setDraft({ ...draft, ...update });
    setPassed(undefined);
  }

  async function saveAndTest(): Promise<void> {
    setPassed(undefined);
    onProven?.(false);
    // An empty key would delete the stored one, and only Remove key is meant to.
    await background.updateProvider(id, { ...draft, key: draft.key || undefined });
    setDraft((latest) => (latest === draft ? {} : latest));
    const { ok, message } = await background.testProvider(id);
    if (!ok) throw new Error(message);
    setPassed(message);
    onProven?.(true);
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (!attempt.busy) void attempt.run(saveAndTest);
  }

  const baseUrl = (
    <TextField
      label="Base URL"
      inputMode="url"
      placeholder={defaultBaseUrl}
      value={shown.baseUrl}
      onChange={(event) => edit({ baseUrl: event.target.value })}
    />
  );
  const key = (
    <TextField
      label={needsKey ? 'API key' : 'API key, if the server needs one'}
      type="password"
      hint="It stays in this browser, and is sent only to this base URL."
      placeholder={hasKey && shown.baseUrl === provider.baseUrl ? 'A key is saved' : ''}
      value={draft.key ?? ''}
      onChange={(event) => edit({ key: event.target.value })}
    />
  );
  const isOllama = id === 'ollama';
  const isHosted = id === 'claude' || id === 'gemini';

  return (
    <form className="stack" aria-label={provider.label} noValidate onSubmit={submit}>
      {!isHosted && baseUrl}
      {!isOllama && key}
      {(hasKey || !needsKey) && (
        <ModelField provider={provider} model={shown.model} onChange={(model) => edit({ model })} />
      )}
      {canSearch && (
        <div className="row">
          <span className="grow">Let the model search the web</span>
          <Switch
            label="Let the model search the web"
            on={shown.search}
            onChange={(search) => edit({ search })}
          />
        </div>
      )}
      {(isHosted || isOllama) && (
        <Fold title="Advanced">
          {isHosted && baseUrl}
          {isOllama && (
            <>
              <TextField
                label="Context size, in tokens"
                hint="More holds longer pages, and takes more memory."
                type="number"
                defaultValue={shown.contextTokens}
                onChange={(event) => edit({ contextTokens: Number(event.target.value) })}
              />
              {key}
            </>
          )}
        </Fold>
      )}
      <div className="row wrap">
        <Button look={unsaved ? 'primary' : 'plain'} type="submit" aria-disabled={attempt.busy}>
          {attempt.busy ? 'Testing…' : unsaved ? 'Save and test' : 'Test connection'}
        </Button>
        {hasKey && (
          <Button
            look="quiet"
            onClick={() => attempt.run(() => background.updateProvider(id, { key: '' }))}
          >
            Remove key
          </Button>
        )}
      </div>
      <Notice tone="good">{passed}</Notice>
      <Notice tone="error">{attempt.error}</Notice>
    </form>
  );
}
