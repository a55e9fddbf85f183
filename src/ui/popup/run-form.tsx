import { Play } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ActionDescription } from '../../action/description';
import type { JsonObject } from '../../action/json';
import type { CallResult } from '../../broker/contract';
import { background } from '../../commands/client';
import type { CallRecord } from '../../store/log-entry';
import { CallCard } from '../calls/call-card';
import { Button } from '../kit/button';
import { Code } from '../kit/code';
import { Field } from '../kit/field';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';
import { useChanges } from '../kit/use-changes';
import { argumentsFrom, controlFor } from './form-arguments';

const placeholders = { text: '', number: 'A number', lines: 'One on each line', json: 'JSON' };

type ArgumentProps = { name: string; schema: JsonObject; required: boolean };

function Argument({ name, schema, required }: ArgumentProps): ReactNode {
  const control = controlFor(schema);
  const label = (
    <>
      <code>{name}</code> {!required && <span className="muted small">optional</span>}
    </>
  );
  return (
    <Field label={label} hint={typeof schema.description === 'string' && schema.description}>
      {(props) =>
        control.kind === 'choice' ? (
          <select {...props} name={name} required={required}>
            <option value="">{required ? 'Choose' : 'Not given'}</option>
            {control.options.map((option) => {
              const json = JSON.stringify(option);
              return (
                <option key={json} value={json}>
                  {typeof option === 'string' ? option : json}
                </option>
              );
            })}
          </select>
        ) : control.kind === 'number' ? (
          <input {...props} name={name} autoComplete="off" placeholder={placeholders.number} />
        ) : (
          <textarea
            {...props}
            name={name}
            rows={1}
            spellCheck={false}
            placeholder={placeholders[control.kind]}
          />
        )
      }
    </Field>
  );
}

export function RunForm({
  tabId,
  action,
}: {
  tabId: number;
  action: ActionDescription;
}): ReactNode {
  const { name, inputSchema } = action;
  const attempt = useAttempt();
  const [result, setResult] = useState<CallResult>();
  const [records, setRecords] = useState<Record<string, CallRecord>>({});

  // A call's id is known only once it ends, so until then every call is a candidate.
  useChanges(({ topic, detail }) => {
    const record = detail as CallRecord | undefined;
    if (topic !== 'log' || record?.kind !== 'call') return;
    if (attempt.busy || record.id in records)
      setRecords((known) => ({ ...known, [record.id]: record }));
  });

  function run(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (attempt.busy) return;
    const form = new FormData(event.currentTarget);
    setResult(undefined);
    setRecords({});
    void attempt.run(async () =>
      setResult(await background.runByHand(tabId, name, argumentsFrom(inputSchema, form))),
    );
  }

  const call = result && records[result.callId];
  return (
    <form className="stack" aria-label={`Run ${name}`} onSubmit={run}>
      {Object.entries(inputSchema.properties).map(([argument, schema]) => (
        <Argument
          key={argument}
          name={argument}
          schema={schema}
          required={inputSchema.required?.includes(argument) ?? false}
        />
      ))}
      <div>
        <Button look="primary" type="submit" icon={Play} aria-disabled={attempt.busy}>
          Run
        </Button>
      </div>
      <Notice tone="error">{attempt.error}</Notice>
      <div className="run-result" aria-live="polite">
        {call && <CallCard call={call} steps={Object.values(records)} />}
        {result?.value !== undefined && <Code value={result.value} />}
        {result?.cursor && (
          <Notice>There is more. Run it again with the cursor {result.cursor}</Notice>
        )}
      </div>
    </form>
  );
}
