import { z } from 'zod';
import type { FrameContext } from '../../../action/context';
import { defineAction } from '../../../action/define';
import { announceValue, isInput } from '../../../page/input/fields';
import { carry } from '../../../page/input/native-drag';
import { ancestry } from '../../../page/input/pointer';
import { cannot, checkEnabled, checkPresent, reach } from '../../../page/input/reach';
import { inWords, locatorOf } from '../../../page/locator';
import { asPageSees } from '../../../platform/page-view';
import { perform } from './perform';

const fileSchema = z.object({ name: z.string(), mediaType: z.string() });

type FileLabel = z.infer<typeof fileSchema>;

/** The bytes of the upload under way, by file. One message between worlds could not hold them. */
const staged = new Map<string, Uint8Array<ArrayBuffer>[]>();

export const stageFile = defineAction({
  name: 'stage_file',
  description: 'Takes one piece of a file that is about to be uploaded.',
  effect: 'read',
  input: z.object({ name: z.string(), piece: z.int(), data: z.string() }),
  run({ name, piece, data }) {
    const pieces = piece === 0 ? [] : (staged.get(name) ?? []);
    staged.set(name, [...pieces, Uint8Array.fromBase64(data)]);
    return null;
  },
});

/** A styled button or drop zone mostly keeps its file input hidden close by. */
function inputNear(element: Element): HTMLInputElement | undefined {
  const control = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  if (isInput(control, /^file$/)) return control;
  for (const around of ancestry(element).slice(0, 2)) {
    const [only, other] = around.querySelectorAll<HTMLInputElement>('input[type=file]');
    const isOwn =
      around === element ||
      (!around.matches('body, form') && element.matches('button, [role=button]'));
    if (only && !other && isOwn) return only;
  }
  return undefined;
}

function accepts({ accept }: HTMLInputElement, { name, mediaType }: FileLabel): boolean {
  const kinds = accept
    .toLowerCase()
    .split(/\s*,\s*/)
    .filter(Boolean);
  const fits = (kind: string): boolean =>
    kind.startsWith('.')
      ? name.toLowerCase().endsWith(kind)
      : kind === '*/*' || kind === mediaType || kind === mediaType.replace(/\/.*/, '/*');
  return kinds.length === 0 || kinds.some(fits);
}

function checkFits(input: HTMLInputElement, files: FileLabel[]): void {
  checkEnabled(input);
  if (files.length > 1 && !input.multiple) throw cannot(input, 'takes one file only.');
  const misfit = files.find((file) => !accepts(input, file));
  if (misfit) throw cannot(input, `takes ${input.accept}, and ${misfit.name} is not of that kind.`);
}

function takeStaged(files: FileLabel[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const { name, mediaType } of files) {
    asPageSees(transfer).items.add(new File(staged.get(name) ?? [], name, { type: mediaType }));
    staged.delete(name);
  }
  return transfer;
}

export const putFiles = defineAction({
  name: 'put_files',
  description: 'Gives the staged files to a file input or drop zone.',
  effect: 'write',
  input: z.object({ ref: z.string(), files: z.array(fileSchema) }),
  prepare({ ref, files }, context: FrameContext) {
    const element = context.elementOf(ref);
    const input = inputNear(element);
    if (input) checkFits(input, files);
    else checkPresent(element);
    const names = files.map(({ name }) => name).join(', ');
    return {
      summary: `Upload ${names} to ${inWords(element)}`,
      target: [element, input],
      locator: locatorOf(element),
      commit(context: FrameContext) {
        const transfer = takeStaged(files);
        return perform(context, {
          target: element,
          async send(work) {
            if (input) {
              input.files = transfer.files;
              announceValue(input);
              return `Chose ${names}.`;
            }
            const spot = reach(element);
            const carried = carry(transfer);
            carried.moveTo(spot);
            await work.settle({ total: 100 });
            carried.moveTo({ x: spot.x, y: spot.y });
            if (carried.drop(spot)) return `Dropped ${names}.`;
            throw cannot(element, 'is no file input, and takes no dropped files.');
          },
        });
      },
    };
  },
});
