import { Dialog } from 'radix-ui';
import { type ReactNode, type SubmitEvent, useEffect, useState } from 'react';
import { background } from '../../commands/client';
import type { Draft, TypedValue } from '../../saving/draft';
import { Button } from '../kit/button';
import { TextField } from '../kit/field';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';
import { useQuery } from '../kit/use-query';
import { siteName } from '../site/site-name';
import './saving.css';

/** What the person types becomes a name as they type it. */
function asName(text: string): string {
  return text.toLowerCase().replace(/[\s-]/g, '_');
}

type ValueProps = { typed: TypedValue; onChange(change: Partial<TypedValue>): void };

function ValueRow({
  typed: { name, label, value, secret, asked },
  onChange,
}: ValueProps): ReactNode {
  const shown = secret ? `${label}: a secret, which is never saved` : JSON.stringify(value);
  return (
    <li className="stack tight">
      <label className="tick">
        <input
          type="checkbox"
          checked={asked}
          disabled={secret}
          onChange={() => onChange({ asked: !asked })}
        />
        <span className={secret ? 'grow' : 'grow clip'} title={label}>
          {shown} {!secret && <span className="muted">in {label}</span>}
        </span>
      </label>
      {asked && (
        <input
          className="input"
          aria-label={`Argument for ${secret ? label : shown}`}
          spellCheck={false}
          required
          value={name}
          onChange={(event) => onChange({ name: asName(event.target.value) })}
        />
      )}
    </li>
  );
}

type ReviewProps = { first: Draft; onSaved(name: string): void; onClose(): void };

/** Nothing is saved until the person has seen its name, arguments and steps. */
export function Review({ first, onSaved, onClose }: ReviewProps): ReactNode {
  const [draft, setDraft] = useState(first);
  const { name, origin, values, dropped, omissions, repairs } = draft;
  const { value: preview, error, refetch } = useQuery(() => background.previewDraft(draft), []);
  useEffect(() => void refetch(), [values, dropped]);
  const attempt = useAttempt();
  const change = (part: Partial<Draft>): void => setDraft({ ...draft, ...part });
  const toggled = (index: number): number[] =>
    dropped.includes(index) ? dropped.filter((each) => each !== index) : [...dropped, index];

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (!attempt.busy && (await attempt.run(() => background.saveDraft(draft)))) onSaved(name);
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Content className="review">
          <form className="stack" onSubmit={save}>
            <header>
              <Dialog.Title>{repairs ? `Repair ${name}` : 'Save as action'}</Dialog.Title>
              <Dialog.Description className="muted">
                It runs on {siteName(origin)}, with no model.
              </Dialog.Description>
            </header>
            {!repairs && (
              <>
                <TextField
                  label="Name"
                  required
                  placeholder="add_contact"
                  value={name}
                  onChange={(event) => change({ name: asName(event.target.value) })}
                />
                <TextField
                  label="What it does"
                  hint="A model chooses the action by this."
                  value={draft.description}
                  onChange={(event) => change({ description: event.target.value })}
                />
                <TextField
                  label="Page to open first"
                  hint="Leave it empty to run on whichever page is open."
                  value={draft.start ?? ''}
                  onChange={(event) => change({ start: event.target.value.trim() })}
                />
              </>
            )}
            {values.length > 0 && (
              <section className="stack tight">
                <h3>Arguments</h3>
                <p className="muted small">
                  Ticked values are asked for. The others stay as typed.
                </p>
                <ul className="card rows">
                  {values.map(
                    (typed, index) =>
                      !dropped.includes(typed.act) && (
                        <ValueRow
                          key={`${typed.act} ${typed.key}`}
                          typed={typed}
                          onChange={(part) =>
                            change({ values: values.with(index, { ...typed, ...part }) })
                          }
                        />
                      ),
                  )}
                </ul>
              </section>
            )}
            <section className="stack tight">
              <h3>Steps</h3>
              <ol className="card rows small">
                {[...(preview?.kept.entries() ?? [])].map(([place, words]) => (
                  <li key={`kept ${place}`} className="muted">
                    {words}
                  </li>
                ))}
                {[...(preview?.steps.entries() ?? [])].map(([act, words]) => (
                  <li key={act}>
                    <label className="tick">
                      <input
                        type="checkbox"
                        checked={!dropped.includes(act)}
                        onChange={() => change({ dropped: toggled(act) })}
                      />
                      <span className="grow">{words}</span>
                    </label>
                  </li>
                ))}
              </ol>
            </section>
            {omissions.length > 0 && (
              <section className="stack tight">
                <h3>Left out</h3>
                <ul className="stack tight small">
                  {[...omissions.entries()].map(([place, { what, why }]) => (
                    <li key={place}>
                      {what}: <span className="muted">{why}</span>
                    </li>
                  ))}
                </ul>
              </section>
            )}
            {!!preview?.others.length && (
              <Notice>
                This changes the site’s pack, so a model must ask again before it runs{' '}
                {preview.others.join(', ')}.
              </Notice>
            )}
            <footer className="stack tight">
              <Notice tone="error">{attempt.error ?? error}</Notice>
              <div className="row">
                <Button look="primary" type="submit" aria-disabled={attempt.busy}>
                  Save
                </Button>
                <Button onClick={onClose}>Cancel</Button>
              </div>
            </footer>
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
