import { z } from 'zod';
import { defineAction } from '../../action/define';
import { Refusal } from '../../action/status';
import { edit } from './editing/edit';
import { rehearsalOf } from './editing/rehearsal';
import { type Outcome, runEdits } from './editing/run';
import { changeAtomically } from './editing/undo';
import { overlaps } from './geometry';
import { type Ids, idsOf } from './ids';
import { objectLine } from './object-line';
import { chooseSurface, openSurface } from './open';
import type { Scene } from './scene';

const MOST_EDITS = 200;
const MOST_REPORTED = 40;

async function editableScene(surface: Element): Promise<Scene> {
  const opened = await openSurface(surface);
  if (opened?.level !== 'objects') {
    throw new Refusal(
      'FAILED_PRECONDITION',
      opened
        ? `A ${opened.library} chart can be read but not edited.`
        : 'The objects on this canvas cannot be reached. Use click and drag on it.',
    );
  }
  if (opened.readOnly) throw new Refusal('FAILED_PRECONDITION', 'This canvas is read-only.');
  return opened;
}

/** Reads each object back, since the library or the app may have adjusted it. */
function report(scene: Scene, ids: Ids, { touched, added }: Outcome): string {
  const view = scene.view();
  const lines = [...touched].slice(0, MOST_REPORTED).map((key) => {
    const object = scene.object(key);
    if (!object) return `Removed ${ids.idOf(key)}`;
    const hint = view && !overlaps(view, object) ? ' (out of view)' : '';
    return `${added.has(key) ? 'Added' : 'Now'} ${objectLine(object, ids)}${hint}`;
  });
  if (touched.size > lines.length) lines.push(`And ${touched.size - lines.length} more.`);
  return lines.join('\n');
}

export const editCanvas = defineAction({
  name: 'edit_canvas',
  description:
    'Edit the objects that read_canvas lists. The edits run in order, all or nothing. Prefer place, align and distribute to guessing coordinates.',
  effect: 'write',
  input: z.object({
    ref: z.string().optional().describe('The canvas, if there are several.'),
    edits: z.array(edit).min(1).max(MOST_EDITS).describe('The edits.'),
  }),
  async prepare({ ref, edits }, context) {
    const surface = chooseSurface(ref, context);
    const ids = idsOf(surface);
    const scene = await editableScene(surface);
    const { steps, touched, added } = runEdits(edits, scene, rehearsalOf(scene), ids);
    const more = steps.length > 1 ? `, and ${steps.length - 1} more` : '';
    return {
      summary: `${steps[0]}${more}`,
      steps: steps.length > 1 ? steps : undefined,
      undoable: true,
      target: [surface, ...[...touched].filter((key) => !added.has(key))],
      async commit({ narrate, onUndo, signal }) {
        await scene.load?.(edits.map(({ text }) => text ?? '').join(''));
        signal.throwIfAborted();
        const { result, revert } = changeAtomically(scene, () =>
          runEdits(edits, scene, scene, ids),
        );
        for (const [id, key] of result.named) ids.name(key, id);
        const readBack = report(scene, ids, result);
        if (!revert) return `Nothing changed.\n${readBack}`;
        onUndo(async () => {
          if (!surface.isConnected)
            throw new Refusal('NOT_FOUND', 'That canvas has left the page.');
          await editableScene(surface);
          revert();
        });
        narrate(`${result.steps.join('. ')}.`);
        return readBack;
      },
    };
  },
});
