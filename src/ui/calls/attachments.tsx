import { Check, Copy, Download, Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { background } from '../../commands/client';
import { Button } from '../kit/button';
import { download } from '../kit/download';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';
import { useQuery } from '../kit/use-query';
import { toCsv, toTabSeparated } from './spreadsheet';

/** Without it, Excel reads a CSV file in the system's legacy encoding. */
const BYTE_ORDER_MARK = '\uFEFF';

function Table({ name, rows }: { name: string; rows: string[][] }): ReactNode {
  const attempt = useAttempt();
  const [copied, setCopied] = useState(false);
  const title = name || 'Table';
  const save = (): void =>
    download(`${title}.csv`, new Blob([BYTE_ORDER_MARK, toCsv(rows)], { type: 'text/csv' }));
  const copy = async (): Promise<void> =>
    setCopied(await attempt.run(() => navigator.clipboard.writeText(toTabSeparated(rows))));
  return (
    <div className="table-attachment stack tight">
      <p className="row">
        <Table2 aria-hidden />
        <b className="clip grow">{title}</b>
        <span className="muted">{rows.length.toLocaleString()} rows</span>
      </p>
      <div className="row wrap">
        <Button small icon={Download} onClick={save}>
          Download CSV
        </Button>
        <Button
          small
          icon={copied ? Check : Copy}
          aria-live="polite"
          onClick={copy}
          onBlur={() => setCopied(false)}
        >
          {copied ? 'Copied' : 'Copy for a spreadsheet'}
        </Button>
      </div>
      <Notice tone="error">{attempt.error}</Notice>
    </div>
  );
}

export function Attachments({ callId }: { callId: string }): ReactNode {
  const { value = [], error } = useQuery(() => background.attachments(callId), [], callId);
  if (error) return <Notice tone="error">{error}</Notice>;
  return [...value.entries()].map(([position, attachment]) => {
    if (attachment.kind === 'table') return <Table key={position} {...attachment} />;
    if (attachment.kind !== 'image') return null;
    const source = `data:${attachment.mediaType};base64,${attachment.data}`;
    return <img key={position} className="picture" src={source} alt="What this call captured" />;
  });
}
