import { Refusal } from '../../../action/status';
import type { Ids } from '../ids';
import type { Editable, Scene } from '../scene';
import { checkFields, type Edit } from './edit';
import { operations } from './operations';
import { Steps } from './steps';

export type Outcome = Pick<Steps, 'touched' | 'added' | 'named'> & {
  /** Each edit in words, for the person. */
  steps: string[];
};

export function runEdits(
  edits: readonly Edit[],
  scene: Scene,
  target: Editable,
  ids: Ids,
): Outcome {
  const steps = new Steps(scene, target, ids);
  const words = edits.map((edit, index) => {
    try {
      checkFields(edit, Boolean(scene.solid));
      return operations[edit.op](edit, steps);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message = `Edit ${index + 1} (${edit.op}): ${error.message} Nothing was changed.`;
      throw new Refusal(error.code, message);
    }
  });
  return { touched: steps.touched, added: steps.added, named: steps.named, steps: words };
}
