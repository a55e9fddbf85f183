import { type Node, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { limits } from '../action/limits';
import { checkSize } from './text';

/** Each level doubles the work of telling which kind a step is. */
const DEEPEST_LOOP = 4;

const options = { allowTrailingComma: true };

const hints: [RegExp, string][] = [
  [/['‘’“”]/, ' Use straight double quotes (").'],
  [/`/, ' Remove the ``` lines around it.'],
  [/[\u00a0\u200b]/, ' Replace the special space here with a plain one.'],
];

export function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `Line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** JSON with comments and trailing commas. Stops at the first fault, as the rest follow from it. */
export function treeOf(text: string): Node {
  checkSize(new Blob([text]).size);
  function fail(offset: number, cause: string): never {
    throw new Error(`${placeOf(text, offset)}: ${cause}`);
  }
  if (!text.trim()) fail(0, 'the file is empty.');
  const open: Set<string>[] = [];
  const enter = (offset: number): void => {
    if (open.push(new Set()) <= limits.argumentDepth) return;
    fail(offset, `a pack file may be nested ${limits.argumentDepth} deep.`);
  };
  // Before the tree is built, which would recurse as deep as the file goes.
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(key, offset, _length, _line, _column, path) {
        if (open.at(-1)?.has(key)) fail(offset, `"${key}" is given twice.`);
        open.at(-1)?.add(key);
        if (key === 'steps' && path().filter((part) => part === key).length > DEEPEST_LOOP) {
          fail(offset, `loops may be nested ${DEEPEST_LOOP} deep.`);
        }
      },
      onError(error, offset) {
        const cause = printParseErrorCode(error).replace(/(?<=[a-z])[A-Z]/g, ' $&');
        const [, hint = ''] = hints.find(([sign]) => sign.test(text.charAt(offset))) ?? [];
        fail(offset, `this is not JSON (${cause.toLowerCase()}).${hint}`);
      },
    },
    options,
  );
  return parseTree(text, [], options) as Node;
}
