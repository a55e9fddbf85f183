import type { DocumentState } from '../action/wire';

let usedAt = 0;

export function watchUse(): void {
  for (const type of ['pointerdown', 'focusin', 'keydown']) {
    window.addEventListener(type, () => (usedAt = Date.now()), { capture: true, passive: true });
  }
}

function activeElementOf(root: Document | ShadowRoot): Element | null {
  const active = root.activeElement;
  return active?.shadowRoot?.activeElement ? activeElementOf(active.shadowRoot) : active;
}

/**
 * Where the person last was. `document.hasFocus()` cannot say, because by the time of a call they
 * have clicked into the sidebar.
 */
export function focusState(): Pick<DocumentState, 'focus' | 'usedAt'> {
  const active = activeElementOf(document);
  if (active?.matches('iframe, frame')) return { focus: 'below', usedAt };
  // Null in the top frame and across origins.
  const frame = window.frameElement;
  const isHere = frame
    ? activeElementOf(frame.ownerDocument) === frame
    : window === window.top ||
      document.hasFocus() ||
      active !== document.body ||
      getSelection()?.type === 'Range';
  return { focus: isHere ? 'here' : 'nowhere', usedAt };
}
