import type { ReactNode } from 'react';
import { isJsonObject, type Json } from '../../action/json';
import { Code } from './code';

/** One argument a line, as JSON, so that a number and the text of a number look different. */
export function Arguments({ args }: { args: Json }): ReactNode {
  if (!isJsonObject(args)) return <Code value={args} />;
  const lines = Object.entries(args).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return <Code value={lines.join('\n') || 'none'} />;
}
