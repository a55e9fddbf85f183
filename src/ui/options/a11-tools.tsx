import type { ReactNode } from 'react';
import type { BackendTool } from '../../backends/a11/commands';
import { background } from '../../commands/client';
import { Notice } from '../kit/notice';
import { Switch } from '../kit/switch';
import { useAttempt } from '../kit/use-attempt';

type A11ToolsProps = {
  /** What the last test found. */
  listed?: BackendTool[];
  allowed: string[];
};

export function A11Tools({ listed = [], allowed }: A11ToolsProps): ReactNode {
  const attempt = useAttempt();
  // What is allowed can be switched off even while the backend is away.
  const unlisted = allowed.filter((name) => !listed.some((tool) => tool.name === name));
  const tools = [...listed, ...unlisted.map((name) => ({ name, description: '' }))];

  function allow(name: string, on: boolean): void {
    const allowedTools = on ? [...allowed, name] : allowed.filter((other) => other !== name);
    void attempt.run(() => background.updateA11({ allowedTools }));
  }

  return (
    <div className="stack tight">
      <h3>The backend’s own tools</h3>
      <p className="muted small">
        They run on the backend without asking you, and the model can pass them what it has read.
        {listed.length === 0 && ' Test the connection to list them.'}
      </p>
      <Notice tone="error">{attempt.error}</Notice>
      <ul className="rows">
        {tools.map(({ name, description }) => (
          <li key={name} className="row">
            <div className="grow">
              <code>{name}</code>
              <p className="muted small clip" title={description}>
                {description}
              </p>
            </div>
            <Switch
              label={`Allow ${name}`}
              on={allowed.includes(name)}
              onChange={(on) => allow(name, on)}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
