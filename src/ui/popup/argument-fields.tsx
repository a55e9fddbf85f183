import type { ReactNode } from 'react';
import type { ActionDescription } from '../../action/description';
import type { JsonObject } from '../../action/json';
import { Field } from '../kit/field';
import { useSecretArguments } from '../saving/secret-fields';
import { controlFor } from './form-arguments';

const placeholders = { text: '', number: 'A number', lines: 'One on each line', json: 'JSON' };

type ArgumentProps = {
  name: string;
  schema: JsonObject;
  required: boolean;
  secret?: boolean;
  preset: { defaultValue?: string; autoFocus?: boolean };
};

function Argument({ name, schema, required, secret, preset }: ArgumentProps): ReactNode {
  const control = controlFor(schema);
  const label = (
    <>
      <code>{name}</code> {!required && <span className="muted small">optional</span>}
    </>
  );
  return (
    <Field label={label} hint={typeof schema.description === 'string' && schema.description}>
      {(props) =>
        secret ? (
          <input {...props} {...preset} name={name} type="password" autoComplete="off" />
        ) : control.kind === 'choice' ? (
          <select {...props} {...preset} name={name} required={required}>
            <option value="">{required ? 'Choose' : 'Not given'}</option>
            {control.options.map((option) => {
              const json = JSON.stringify(option);
              return (
                <option key={json} value={json}>
                  {typeof option === 'string' ? option : json}
                </option>
              );
            })}
          </select>
        ) : control.kind === 'number' ? (
          <input
            {...props}
            {...preset}
            name={name}
            autoComplete="off"
            placeholder={placeholders.number}
          />
        ) : (
          <textarea
            {...props}
            {...preset}
            name={name}
            rows={1}
            spellCheck={false}
            placeholder={placeholders[control.kind]}
          />
        )
      }
    </Field>
  );
}

type ArgumentFieldsProps = { action: ActionDescription; given?: FormData; autoFocus?: boolean };

/** A field for each argument. `argumentsFrom` reads their form. */
export function ArgumentFields({ action, given, autoFocus }: ArgumentFieldsProps): ReactNode {
  const secrets = useSecretArguments(action.name);
  const { properties, required } = action.inputSchema;
  const firstMissing = required?.find((name) => !given?.has(name));
  return (
    secrets &&
    Object.entries(properties).map(([name, schema]) => (
      <Argument
        key={name}
        name={name}
        schema={schema}
        required={required?.includes(name) ?? false}
        secret={secrets.includes(name)}
        preset={{
          defaultValue: given?.get(name)?.toString(),
          autoFocus: autoFocus && name === firstMissing,
        }}
      />
    ))
  );
}
