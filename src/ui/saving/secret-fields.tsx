import type { ReactNode } from 'react';
import type { JsonObject } from '../../action/json';
import { background } from '../../commands/client';
import { TextField } from '../kit/field';
import { useQuery } from '../kit/use-query';

export function useSecretArguments(action: string): string[] | undefined {
  return useQuery(() => background.secretArguments(action), ['packs'], action).value;
}

/** The only named fields of their form. */
export function SecretFields({ action }: { action: string }): ReactNode {
  return useSecretArguments(action)?.map((name) => (
    <TextField
      key={name}
      label={<code>{name}</code>}
      hint="For every row. It is not stored."
      type="password"
      name={name}
      required
    />
  ));
}

export function secretsIn(form: HTMLFormElement): JsonObject {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
}
