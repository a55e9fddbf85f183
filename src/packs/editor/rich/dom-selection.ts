import { focusedElement, shadowRootOf } from '../../../page/composed-tree';

function rootsAround(node: Node | null | undefined): ShadowRoot[] {
  const root = node?.getRootNode();
  return root instanceof ShadowRoot ? [root, ...rootsAround(root.host)] : [];
}

/** The document's selection, followed into the shadow root that holds it. */
export function selectedRange(): AbstractRange | undefined {
  const selection = getSelection();
  const shadowRoots = rootsAround(focusedElement());
  for (;;) {
    const [range] = selection?.getComposedRanges({ shadowRoots }) ?? [];
    // Seen from outside, a selection in a shadow root is one that holds just the host.
    const isOneNode =
      range?.startContainer === range?.endContainer &&
      range?.endOffset === (range?.startOffset ?? 0) + 1;
    const only = isOneNode ? range?.startContainer.childNodes[range.startOffset] : undefined;
    const inner = only instanceof Element ? shadowRootOf(only) : undefined;
    if (!inner || shadowRoots.includes(inner)) return range;
    shadowRoots.push(inner);
  }
}
