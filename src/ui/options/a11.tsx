import type { ReactNode } from 'react';
import { background } from '../../commands/client';
import { Field } from '../kit/field';
import { Notice } from '../kit/notice';
import { Section } from '../kit/section';
import { useAttempt } from '../kit/use-attempt';
import { useQuery } from '../kit/use-query';
import { A11Form } from './a11-form';

export function A11Section(): ReactNode {
  const { value: settings, error } = useQuery(() => background.a11Settings(), ['a11']);
  const switching = useAttempt();
  return (
    <Section
      title="Backend"
      description="An A11 backend runs the model on a server, where a team can keep its keys, models and tools. Its calls need the same approvals."
    >
      {settings && (
        <Field
          label="Reach the model"
          hint={settings.on && 'The provider and model below take the place of those above.'}
        >
          {(control) => (
            <select
              {...control}
              value={settings.on ? 'a11' : 'direct'}
              onChange={({ target }) =>
                switching.run(() => background.updateA11({ on: target.value === 'a11' }))
              }
            >
              <option value="direct">Directly, from this browser</option>
              <option value="a11">Through an A11 backend</option>
            </select>
          )}
        </Field>
      )}
      <Notice tone="error">{error ?? switching.error}</Notice>
      {settings?.on && <A11Form saved={settings} />}
    </Section>
  );
}
