import type { Part } from '../scene';

function partOf(node: Element | Text, index: number): Part {
  const { parentElement: parent } = node;
  return {
    fields:
      node instanceof Text
        ? { data: node.data }
        : Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value])),
    needs: [parent],
    write(fields) {
      for (const [name, value] of Object.entries(fields)) {
        if (node instanceof Text) node.data = String(value);
        else if (value === undefined) node.removeAttribute(name);
        // A content security policy can forbid the attribute, but never the property.
        else if (name === 'style') (node as SVGElement).style.cssText = String(value);
        else node.setAttribute(name, String(value));
      }
    },
    drop: () => node.remove(),
    revive() {
      if (!node.parentNode) parent?.insertBefore(node, parent.childNodes[index] ?? null);
    },
  };
}

export function svgParts(svg: SVGSVGElement): Map<unknown, Part> {
  const parts = new Map<unknown, Part>();
  function collect(node: Node, index: number): void {
    if (node instanceof Element || node instanceof Text) parts.set(node, partOf(node, index));
    node.childNodes.forEach(collect);
  }
  collect(svg, 0);
  return parts;
}
