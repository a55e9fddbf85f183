import { Download, Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PackView } from '../../broker/pack-commands';
import { background } from '../../commands/client';
import { placesInWords } from '../../pack-files/places';
import { Button } from '../kit/button';
import { Confirm } from '../kit/confirm';
import { download } from '../kit/download';
import { Fold } from '../kit/fold';
import { Notice } from '../kit/notice';
import { Switch } from '../kit/switch';
import { useAttempt } from '../kit/use-attempt';
import { PackActions } from './pack-actions';

type PackRowProps = {
  pack: PackView & { enabled: boolean };
  /** Absent while another text is open, which editing this one would discard. */
  onEdit?(): void;
};

export function PackRow({ pack, onEdit }: PackRowProps): ReactNode {
  const { name, description, enabled, actions } = pack;
  const attempt = useAttempt();

  async function exportFile(): Promise<void> {
    const text = await background.packText(name);
    download(`${name}.json`, new Blob([text], { type: 'application/json' }));
  }

  return (
    <li className="stack tight">
      <div className="row wrap">
        <h3 className="pack-name">{name}</h3>
        <div className="row">
          <Switch
            label={`Use ${name}`}
            on={enabled}
            onChange={(on) => attempt.run(() => background.enablePack(name, on))}
          />
          <Button
            look="quiet"
            icon={Pencil}
            label={`Edit ${name}`}
            disabled={!onEdit}
            onClick={onEdit}
          />
          <Button
            look="quiet"
            icon={Download}
            label={`Export ${name}`}
            onClick={() => attempt.run(exportFile)}
          />
          <Confirm
            question={`Delete ${name}?`}
            consequence="Its actions go with it. Export it first to keep a copy."
            verb="Delete"
            onConfirm={() => attempt.run(() => background.deletePack(name))}
          >
            <Button look="quiet" icon={Trash2} label={`Delete ${name}`} />
          </Confirm>
        </div>
      </div>
      <p>{description}</p>
      <p className="muted small">{placesInWords(pack)}</p>
      <Fold title={actions.length === 1 ? '1 action' : `${actions.length} actions`}>
        <PackActions actions={actions} />
      </Fold>
      <Notice tone="error">{attempt.error}</Notice>
    </li>
  );
}
