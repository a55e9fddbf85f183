import { type ReactNode, type SubmitEvent, useState } from 'react';
import { background } from '../../commands/client';
import { Button } from '../kit/button';
import { TextField } from '../kit/field';
import { Notice } from '../kit/notice';
import { useAttempt } from '../kit/use-attempt';

export function PairForm(): ReactNode {
  const [code, setCode] = useState('');
  const pairing = useAttempt();

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await pairing.run(() => background.pair(code))) setCode('');
  }

  return (
    <form className="stack tight" onSubmit={submit}>
      <TextField
        label="Pairing code"
        name="pairing-code"
        placeholder="siterig-…"
        hint={
          <>
            Run <code>siterig pair</code> in a terminal and paste the code that it prints.
          </>
        }
        value={code}
        onChange={(event) => setCode(event.target.value)}
      />
      <Notice tone="error">{pairing.error}</Notice>
      <div className="row">
        <Button type="submit" look="primary" disabled={pairing.busy || !code.trim()}>
          Pair
        </Button>
      </div>
    </form>
  );
}
