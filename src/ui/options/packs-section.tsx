import { ClipboardPaste, FileUp, Package } from 'lucide-react';
import { type DragEvent, type ReactNode, useRef, useState } from 'react';
import { background } from '../../commands/client';
import { decodePackFile, LARGEST_FILE_BYTES } from '../../pack-files/text';
import { Button } from '../kit/button';
import { Empty } from '../kit/empty';
import { Notice } from '../kit/notice';
import { Section } from '../kit/section';
import { useAttempt } from '../kit/use-attempt';
import { useQuery } from '../kit/use-query';
import { checkDraft, type Draft, PackDraft } from './pack-draft';
import { PackRow } from './pack-row';
import './packs.css';

async function draftOfFile([file, ...others]: File[]): Promise<Draft> {
  if (!file || others.length > 0) throw new Error('Give one pack file at a time.');
  const bytes = await file.slice(0, LARGEST_FILE_BYTES + 1).arrayBuffer();
  return checkDraft({ text: decodePackFile(bytes) });
}

export function PacksSection(): ReactNode {
  const { value: packs, error } = useQuery(() => background.packs(), ['packs']);
  const [draft, setDraft] = useState<Draft & { id: string }>();
  const [outcome, setOutcome] = useState('');
  const [dragging, setDragging] = useState(false);
  const opening = useAttempt();
  const picker = useRef<HTMLInputElement>(null);
  const foot = useRef<HTMLDivElement>(null);

  function open(load: () => Draft | Promise<Draft>): void {
    setOutcome('');
    void opening.run(async () => setDraft({ ...(await load()), id: crypto.randomUUID() }));
  }

  function close(): void {
    setDraft(undefined);
    foot.current?.focus();
  }

  async function install(text: string, name: string): Promise<void> {
    const enabled = packs?.find((pack) => pack.name === name)?.enabled ?? true;
    await background.installPack(text, enabled);
    setOutcome(`Installed ${name}.${enabled ? '' : ' It is still switched off.'}`);
    close();
  }

  function edit(name: string): void {
    open(async () => ({ text: await background.packText(name), edited: name }));
  }

  function drag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type === 'dragover');
    if (event.type === 'drop') open(() => draftOfFile([...event.dataTransfer.files]));
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the Import button does what a drop does.
    <div
      className="packs"
      data-dragging={dragging}
      onDragOver={drag}
      onDragLeave={drag}
      onDrop={drag}
    >
      <Section
        title="Packs"
        description="A pack file gives a site actions of its own, made of steps. It holds no code."
      >
        <Notice tone="error">{error}</Notice>
        {packs?.length === 0 && !draft && (
          <Empty icon={Package} title="No packs yet">
            Import one, or save a finished turn as an action.
          </Empty>
        )}
        {!!packs?.length && (
          <ul className="rows">
            {packs
              .toSorted((one, other) => one.name.localeCompare(other.name))
              .map((pack) => (
                <PackRow
                  key={pack.name}
                  pack={pack}
                  onEdit={draft ? undefined : () => edit(pack.name)}
                />
              ))}
          </ul>
        )}
        <div ref={foot} tabIndex={-1} className="packs-foot stack">
          <Notice tone="good">{outcome}</Notice>
          <Notice tone="error">{opening.error}</Notice>
          {draft ? (
            <PackDraft key={draft.id} start={draft} onInstall={install} onCancel={close} />
          ) : (
            <div className="row wrap">
              <Button icon={FileUp} onClick={() => picker.current?.click()}>
                Import a file
              </Button>
              <Button icon={ClipboardPaste} onClick={() => open(() => ({ text: '' }))}>
                Paste
              </Button>
              <span className="muted small">or drop a file here</span>
              <input
                ref={picker}
                type="file"
                hidden
                accept=".json,.jsonc"
                onChange={({ target }) => {
                  open(() => draftOfFile([...(target.files ?? [])]));
                  // Or the same file, once mended, could not be picked again.
                  target.value = '';
                }}
              />
            </div>
          )}
        </div>
      </Section>
    </div>
  );
}
