import { type ReactNode, useState } from 'react';
import type { ProviderView } from '../../agent/commands';
import { background } from '../../commands/client';
import { Field, TextField } from '../kit/field';
import { useQuery } from '../kit/use-query';

/** No model's id starts with a space. */
const TYPE_A_NAME = ' other';

type ModelFieldProps = { provider: ProviderView; model: string; onChange(model: string): void };

/** The provider's own list where it gives one, else a name to type. */
export function ModelField({ provider, model, onChange }: ModelFieldProps): ReactNode {
  const { id, baseUrl } = provider;
  const [typing, setTyping] = useState(false);
  const { value: listed = [], error } = useQuery(
    () => background.listModels(id),
    ['providers'],
    baseUrl,
  );

  if (typing || listed.length === 0) {
    return (
      <TextField
        label="Model"
        hint={error}
        value={model}
        onChange={(event) => onChange(event.target.value)}
      />
    );
  }
  return (
    <Field label="Model">
      {(control) => (
        <select
          {...control}
          value={model}
          onChange={({ target: { value } }) =>
            value === TYPE_A_NAME ? setTyping(true) : onChange(value)
          }
        >
          {!listed.some((listing) => listing.id === model) && (
            <option value={model}>{model || 'Choose a model'}</option>
          )}
          {listed.map((listing) => (
            <option key={listing.id} value={listing.id}>
              {listing.label}
              {listing.remote && ' (runs in the cloud)'}
              {listing.takesTools === false && ' (cannot use actions)'}
            </option>
          ))}
          <option value={TYPE_A_NAME}>Another name…</option>
        </select>
      )}
    </Field>
  );
}
