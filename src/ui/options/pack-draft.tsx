import { type ReactNode, type SubmitEvent, useState } from 'react';
import { toStatus } from '../../action/status';
import type { PackPreview } from '../../broker/pack-commands';
import { background } from '../../commands/client';
import { Button } from '../kit/button';
import { Field } from '../kit/field';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';
import { PackReview } from './pack-review';

/** A text on its way to being installed. With a preview, the person is looking at what it can do. */
export type Draft = { text: string; edited?: string; preview?: PackPreview; faults?: string };

export function checkDraft({ text, edited }: Draft): Promise<Draft> {
  return background.previewPack(text).then(
    (preview) => ({ text, edited, preview }),
    (error) => ({ text, edited, faults: toStatus(error).message }),
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

type PackDraftProps = {
  start: Draft;
  onInstall(text: string, name: string): Promise<void>;
  onCancel(): void;
};

export function PackDraft({ start, onInstall, onCancel }: PackDraftProps): ReactNode {
  const [draft, setDraft] = useState(start);
  const { text, edited, preview, faults } = draft;
  const attempt = useAttempt();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    void attempt.run(async () =>
      preview ? onInstall(text, preview.name) : setDraft(await checkDraft(draft)),
    );
  }

  const verb = preview?.replaces ? 'Replace' : 'Install';
  return (
    <form className="stack" onSubmit={submit}>
      {preview ? (
        <>
          <h3 ref={focus} tabIndex={-1}>
            {verb} {preview.name}?
          </h3>
          <PackReview pack={preview} edited={edited} />
        </>
      ) : (
        <Field
          label="Pack file"
          hint="JSON, which may have comments. Nothing changes until you have reviewed it."
        >
          {(control) => (
            <textarea
              {...control}
              ref={focus}
              spellCheck={false}
              readOnly={attempt.busy}
              aria-invalid={!!faults}
              value={text}
              onChange={(event) => setDraft({ ...draft, text: event.target.value })}
            />
          )}
        </Field>
      )}
      <Notice tone="error">{faults && `${faults}\nNothing was installed or changed.`}</Notice>
      <Notice tone="error">{attempt.error}</Notice>
      <div className="row wrap">
        {/* The key keeps a second Enter on Review from installing. */}
        <Button key={String(!preview)} type="submit" look="primary" disabled={!text.trim()}>
          {preview ? verb : 'Review'}
        </Button>
        {preview && <Button onClick={() => setDraft({ text, edited })}>Edit the text</Button>}
        <Button look="quiet" onClick={onCancel}>
          Cancel
        </Button>
      </div>
    </form>
  );
}
