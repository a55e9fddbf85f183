import type { Blocks } from '../editor';
import { difference, follow } from '../text/spans';

/** Puts back the blocks that an edit changed. Says false, and does nothing, if they changed again. */
export type RestoreBlocks = () => Promise<boolean>;

/** Call before an edit, and call the result after it. */
export async function recordBlocks(blocks: Blocks): Promise<() => Promise<RestoreBlocks>> {
  // With one character for each distinct block, what compares texts compares documents.
  const characters = new Map<string, string>();
  const spell = (list: string[]): string =>
    list
      .map((block) => {
        const character = characters.get(block) ?? String.fromCharCode(characters.size);
        characters.set(block, character);
        return character;
      })
      .join('');
  const original = await blocks.list();
  return async () => {
    const edited = spell(await blocks.list());
    const inverse = difference(edited, spell(original));
    const removed = original.slice(inverse.from, inverse.from + inverse.text.length);
    return async () => {
      const span = follow(edited, spell(await blocks.list()), inverse);
      if (span) await blocks.splice(span, removed);
      return !!span;
    };
  };
}
