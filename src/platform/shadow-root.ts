type ChromiumScope = {
  chrome?: { dom?: { openOrClosedShadowRoot(element: Element): ShadowRoot | null } };
};
type FirefoxElement = Element & { openOrClosedShadowRoot?: ShadowRoot | null };

const chromiumDom = (globalThis as ChromiumScope).chrome?.dom;

/** Only a content script sees closed roots. In the page's world there are none. */
export function closedShadowRootOf(element: FirefoxElement): ShadowRoot | null {
  if (chromiumDom) return chromiumDom.openOrClosedShadowRoot(element);
  return element.openOrClosedShadowRoot ?? null;
}
