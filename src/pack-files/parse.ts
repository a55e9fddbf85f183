import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import type { core } from 'zod';
import { limits } from '../action/limits';
import type { BuiltIns } from './abilities';
import { type Fault, faultsIn } from './check';
import { FORMAT_VERSION, type PackFile, packFileSchema, stepSchemas } from './format';

const FAULTS_SHOWN = 10;

function placeOf(text: string, offset: number): string {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return `Line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}

/** Runs before the parser, which would recurse as deep as the file goes. */
function checkNesting(text: string): void {
  const open: Set<string>[] = [];
  const enter = (offset: number): void => {
    if (open.push(new Set()) <= limits.argumentDepth) return;
    throw new Error(
      `${placeOf(text, offset)}: a pack file may be nested ${limits.argumentDepth} deep.`,
    );
  };
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: () => void open.pop(),
    onArrayEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key))
        throw new Error(`${placeOf(text, offset)}: "${key}" is given twice.`);
      open.at(-1)?.add(key);
    },
  });
}

function treeOf(text: string): Node {
  if (new Blob([text]).size > limits.argumentBytes) {
    throw new Error(`A pack file may be ${limits.argumentBytes / 1e6} MB.`);
  }
  checkNesting(text);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [{ error, offset } = { offset: 0 }] = errors;
  if (tree && !error) return tree;
  const cause = error
    ? printParseErrorCode(error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase()
    : 'it is empty';
  const hint = /[“”]/.test(text.charAt(offset)) ? ' Use straight quotes (").' : '';
  throw new Error(`${placeOf(text, offset)}: this is not JSON (${cause}).${hint}`);
}

/** Of the kinds that a step or a target could be, the author meant the one whose key it has. */
function faultsOf(issue: core.$ZodIssue, base: Fault['path'] = []): Fault[] {
  const path = [...base, ...issue.path] as Fault['path'];
  const isMissing = (each: core.$ZodIssue): boolean =>
    each.path.length === 1 && each.input === undefined;
  if (issue.code === 'invalid_key') return issue.issues.flatMap((inner) => faultsOf(inner, path));
  if (issue.code !== 'invalid_union') {
    return [{ path, message: issue.input === undefined ? 'This is missing' : issue.message }];
  }
  const meant = issue.errors.find(
    ([first]) =>
      first && !isMissing(first) && (first.path.length > 0 || first.code !== 'invalid_type'),
  );
  if (meant) return meant.flatMap((inner) => faultsOf(inner, path));
  const kinds = path.at(-2) === 'steps' ? Object.keys(stepSchemas) : ['role', 'selector'];
  return [
    {
      path,
      message:
        issue.input === undefined
          ? 'This is missing'
          : `Give an object with one of: ${kinds.join(', ')}`,
    },
  ];
}

function nearestNode(tree: Node, path: Fault['path']): Node {
  return findNodeAtLocation(tree, path) ?? nearestNode(tree, path.slice(0, -1));
}

/** Reads a pack file, which may have comments. Throws with the line, path and cause of each fault. */
export function parsePackFile(source: string, builtIns: BuiltIns): PackFile {
  const text = source.replace(/^\uFEFF/, '');
  const tree = treeOf(text);
  const value = JSON.parse(JSON.stringify(getNodeValue(tree)));
  if (value?.format > FORMAT_VERSION) {
    throw new Error(
      `This file has format ${value.format}. This Siterig reads format ${FORMAT_VERSION}: update it.`,
    );
  }
  const { data, error } = packFileSchema.safeParse(value, { reportInput: true });
  const faults = data
    ? [...faultsIn(data, builtIns)]
    : error.issues.flatMap((issue) => faultsOf(issue));
  if (data && faults.length === 0) return data;
  const lines = faults.slice(0, FAULTS_SHOWN).map(({ path, message }) => {
    const where = path.length > 0 ? ` (${path.join('.')})` : '';
    return `${placeOf(text, nearestNode(tree, path).offset)}${where}: ${message}.`;
  });
  const more = faults.length - lines.length;
  throw new Error([...lines, ...(more > 0 ? [`And ${more} more.`] : [])].join('\n'));
}
