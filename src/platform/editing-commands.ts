/**
 * Whether editing commands behave as Firefox's do: typing over the whole of an element can swallow
 * the space after it, and a typed line break makes no paragraph. The build's own flag is not set in
 * scripts that are injected on first use.
 */
export function hasGeckoEditing(): boolean {
  return CSS.supports('-moz-appearance', 'none');
}
