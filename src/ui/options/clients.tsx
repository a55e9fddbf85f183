import type { ReactNode } from 'react';
import { PAIRINGS, type PairingView } from '../../backends/bridge/commands';
import { background } from '../../commands/client';
import { Button } from '../kit/button';
import { Notice } from '../kit/notice';
import { Section } from '../kit/section';
import { useAttempt } from '../kit/use-attempt';
import { useQuery } from '../kit/use-query';
import { PairForm } from './pair-form';

const states = {
  connected: { label: 'Connected', look: 'tag good' },
  waiting: { label: 'Not running', look: 'tag' },
  unproved: { label: 'Not recognised', look: 'tag error' },
};

function Pairing({ id, name, port, pairedAt, state, clients }: PairingView): ReactNode {
  const revoking = useAttempt();
  return (
    <li className="stack tight">
      <div className="row wrap">
        <strong className="grow clip">{name}</strong>
        <span className={states[state].look}>{states[state].label}</span>
        <Button
          small
          look="danger"
          label={`Revoke ${name}`}
          disabled={revoking.busy}
          onClick={() => revoking.run(() => background.revokePairing(id))}
        >
          Revoke
        </Button>
      </div>
      <p className="muted small">
        Paired on {new Date(pairedAt).toLocaleDateString()}, port {port}.{' '}
        {clients.length > 0 ? `In use by ${clients.join(', ')}.` : 'No client is using it.'}
      </p>
      <Notice tone="warning">
        {state === 'unproved' &&
          `The program on port ${port} does not hold this pairing, so it gets nothing. Either it is not Siterig, or it has been paired with another browser since.`}
      </Notice>
      <Notice tone="error">{revoking.error}</Notice>
    </li>
  );
}

export function ClientsSection(): ReactNode {
  const { value: pairings = [], error } = useQuery(() => background.pairings(), [PAIRINGS]);
  return (
    <Section
      title="Paired clients"
      description="Let MCP clients and the command line on this computer use your tabs, with the same switches, approvals and log as the sidebar."
    >
      <Notice tone="error">{error}</Notice>
      {pairings.length > 0 && (
        <ul className="rows">
          {pairings.map((pairing) => (
            <Pairing key={pairing.id} {...pairing} />
          ))}
        </ul>
      )}
      <PairForm />
    </Section>
  );
}
