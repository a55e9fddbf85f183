import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

export function tokensIn(text) {
  return countTokens(text, { disallowedSpecial: new Set() });
}

/** What `work` returns, and the milliseconds that it takes. */
export async function timed(work) {
  const start = performance.now();
  const text = await work();
  return { text, milliseconds: performance.now() - start };
}

/** The tools in an order that shifts each round, so that none always follows the same other. */
export function inTurn(tools, round) {
  const first = round % tools.length;
  return [...tools.slice(first), ...tools.slice(0, first)];
}

export function byTool(tools, valueFor) {
  return Object.fromEntries(tools.map((tool) => [tool.name, valueFor(tool)]));
}
