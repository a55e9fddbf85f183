import type { ReactNode } from 'react';
import type { FieldChange } from '../../action/plan';

type FieldTableProps = {
  fields: FieldChange[];
  corrections: Record<number, string>;
  onCorrect(corrections: Record<number, string>): void;
};

export function FieldTable({ fields, corrections, onCorrect }: FieldTableProps): ReactNode {
  return (
    <table className="field-table">
      <thead>
        <tr>
          <th scope="col">Field</th>
          <th scope="col">Now</th>
          <th scope="col">New value</th>
        </tr>
      </thead>
      <tbody>
        {[...fields.entries()].map(([row, { label, before, after, path }]) => (
          <tr key={row}>
            <th scope="row">{label}</th>
            <td className="muted">{before || <i>empty</i>}</td>
            <td>
              {path ? (
                <textarea
                  className="input"
                  rows={1}
                  dir="auto"
                  aria-label={`New value of ${label}`}
                  value={corrections[row] ?? after}
                  onChange={(event) => onCorrect({ ...corrections, [row]: event.target.value })}
                />
              ) : (
                after
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
