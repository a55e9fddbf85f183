import { LoaderCircle } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { ModelSettings } from '../../agent/commands';
import { background } from '../../commands/client';
import { Code } from '../kit/code';
import { Fold } from '../kit/fold';
import { Notice } from '../kit/notice';
import { useQuery } from '../kit/use-query';
import { ProviderForm } from '../models/provider-form';
import { ProviderPicker } from '../models/provider-picker';
import { Greeting } from './welcome';

const LOOK_MILLISECONDS = 3000;

/** Keeps looking, so that starting Ollama or pulling a model is all that the person has to do. */
function OllamaWatch(): ReactNode {
  const { value: found, error, refetch } = useQuery(() => background.detectOllama(), []);
  useEffect(() => {
    const timer = setInterval(refetch, LOOK_MILLISECONDS);
    return () => clearInterval(timer);
  }, [refetch]);

  return (
    <>
      <Notice tone="error">{error}</Notice>
      {found && (
        <>
          <p>
            {found.running ? (
              'Ollama is running. It needs a model that can use actions:'
            ) : (
              <>
                Install and start{' '}
                <a href="https://ollama.com/download" target="_blank" rel="noreferrer">
                  Ollama
                </a>
                , then get a model that can use actions:
              </>
            )}
          </p>
          <Code value="ollama pull qwen3" />
        </>
      )}
      <p className="row muted small" role="status">
        <LoaderCircle aria-hidden className="spin" />
        {found?.running ? 'Waiting for a model' : 'Looking for Ollama'}
      </p>
    </>
  );
}

type SetupProps = { settings: ModelSettings; onProven(proven: boolean): void };

export function Setup({ settings, onProven }: SetupProps): ReactNode {
  const provider = settings.providers.find(({ id }) => id === settings.active);
  const form = provider && (
    <ProviderForm
      key={provider.id}
      provider={provider}
      onProven={provider.id === 'ollama' ? undefined : onProven}
    />
  );
  return (
    <div className="welcome stack">
      <Greeting title="Choose a model">
        It will work on the page beside it, and ask before it changes anything.
      </Greeting>
      <ProviderPicker settings={settings} />
      <div className="card stack">
        {settings.active === 'ollama' ? (
          <>
            <OllamaWatch />
            <Fold title="Another address or model">{form}</Fold>
          </>
        ) : (
          form
        )}
      </div>
    </div>
  );
}
