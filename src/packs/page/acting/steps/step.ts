import { z } from 'zod';
import type { BackgroundContext } from '../../../../action/background-context';
import type { JsonObject } from '../../../../action/json';
import { Refusal } from '../../../../action/status';
import type { bestMatches } from './step-parts';

export const stepSchema = z.object({
  action: z.string().describe('Tool name.'),
  args: z.looseObject({}).optional().describe('Its arguments.'),
  on: z.string().min(1).optional().describe('In place of ref: words, as for find.'),
});

export type Step = z.infer<typeof stepSchema>;

/** A step's arguments with its target found. `words` names a target that fitted only loosely. */
export type Aimed = { args: JsonObject; words?: string };

const EXACT_SCORE = 95;

export function argumentsOf({ args }: Step): JsonObject {
  return (args ?? {}) as JsonObject;
}

/** Finds the one element that a step's words mean, in any frame. It never picks among equals. */
export async function aim(step: Step, { tabs }: BackgroundContext): Promise<Aimed> {
  const { action, on: words } = step;
  if (words === undefined) return { args: argumentsOf(step) };
  const controlsOnly = action === 'fill';
  const frames = (await tabs.frames()).flatMap(({ frame }) => frame ?? []);
  const found = await Promise.all(
    frames.map((frame) =>
      frame.run<typeof bestMatches>('page', 'best_matches', { words, controlsOnly }),
    ),
  );
  const top = Math.max(...found.flat().map(({ score }) => score));
  const best = found.flat().filter(({ score }) => score === top);
  const [match, rival] = best;
  if (!match) throw new Refusal('NOT_FOUND', `Nothing on the page matches "${words}".`);
  if (rival) {
    const list = best.map((each) => `[${each.ref}] ${each.words}`).join('; ');
    throw new Refusal('FAILED_PRECONDITION', `"${words}" fits several elements: ${list}.`);
  }
  return {
    args: { ...argumentsOf(step), ref: match.ref },
    words: top < EXACT_SCORE ? match.words : undefined,
  };
}
