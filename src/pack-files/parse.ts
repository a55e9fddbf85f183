import { findNodeAtLocation, getNodeValue, type Node } from 'jsonc-parser';
import type { core } from 'zod';
import type { BuiltIns } from './abilities';
import { type Fault, faultsIn } from './check';
import { FORMAT_VERSION, type PackFile, packFileSchema, stepSchemas } from './format';
import { placeOf, treeOf } from './syntax';

const FAULTS_SHOWN = 10;

function kindsAt(path: Fault['path']): string {
  if (path.at(-2) === 'fields') return 'Give a selector, or an object with "attribute"';
  const kinds = path.at(-2) === 'steps' ? Object.keys(stepSchemas) : ['role', 'selector'];
  return `Give an object with one of: ${kinds.join(', ')}`;
}

function faultsOf(issue: core.$ZodIssue, base: Fault['path'] = []): Fault[] {
  const path = [...base, ...issue.path] as Fault['path'];
  if (issue.input === undefined) return [{ path, message: 'This is missing' }];
  if (issue.code === 'invalid_key') return issue.issues.map(({ message }) => ({ path, message }));
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ path: [...path, key], message: 'No such key belongs here' }));
  }
  if (issue.code === 'too_small' && issue.origin !== 'number') {
    return [{ path, message: 'This cannot be empty' }];
  }
  if (issue.code !== 'invalid_union') return [{ path, message: issue.message }];
  // Of the kinds that a step or a target could be, the author meant the one whose key it has.
  const meant = issue.errors.find(([first]) =>
    first?.path.length === 0
      ? first.code !== 'invalid_type'
      : first?.path.length !== 1 || first.input !== undefined,
  );
  return meant?.flatMap((inner) => faultsOf(inner, path)) ?? [{ path, message: kindsAt(path) }];
}

function nearestNode(tree: Node, path: Fault['path']): Node {
  return findNodeAtLocation(tree, path) ?? nearestNode(tree, path.slice(0, -1));
}

/** Reads a pack file, which may have comments. Throws with the line, path and cause of each fault. */
export function parsePackFile(
  source: string,
  builtIns: BuiltIns,
  isReserved: (name: string) => boolean,
): PackFile {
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
    ? [...faultsIn(data, builtIns, isReserved)]
    : error.issues.flatMap((issue) => faultsOf(issue));
  if (data && faults.length === 0) return data;
  const lines = faults.slice(0, FAULTS_SHOWN).map(({ path, message }) => {
    const where = path.length > 0 ? ` (${path.join('.')})` : '';
    return `${placeOf(text, nearestNode(tree, path).offset)}${where}: ${message}.`;
  });
  const more = faults.length - lines.length;
  throw new Error([...lines, ...(more > 0 ? [`And ${more} more.`] : [])].join('\n'));
}
