/** A DOM point as child indexes down from the editor's root, then an offset. Nodes cannot cross worlds. */
type Path = number[];

export type PathRange = { start: Path; end: Path };

function pathTo(root: Node, node: Node, offset: number): Path {
  const path = [offset];
  for (let step = node; step !== root && step.parentNode; step = step.parentNode) {
    path.unshift(Array.prototype.indexOf.call(step.parentNode.childNodes, step));
  }
  return path;
}

export function toPaths(root: Node, range: Range): PathRange {
  return {
    start: pathTo(root, range.startContainer, range.startOffset),
    end: pathTo(root, range.endContainer, range.endOffset),
  };
}

function pointAt(root: Node, path: Path): [Node, number] {
  const node = path.slice(0, -1).reduce((parent, index) => parent.childNodes.item(index), root);
  return [node, path.at(-1) ?? 0];
}

export function fromPaths(root: Node, { start, end }: PathRange): Range {
  const range = new Range();
  range.setStart(...pointAt(root, start));
  range.setEnd(...pointAt(root, end));
  return range;
}
