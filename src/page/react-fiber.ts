/** A node of React's own tree, which is visible only in the page's world. */
export type Fiber = {
  return: Fiber | null;
  stateNode: unknown;
  memoizedProps?: Record<string, unknown> | null;
};

/** The fiber that rendered an element, then each one above it. Empty if React did not render it. */
export function fibersOf(element: Element): Fiber[] {
  const key = Object.keys(element).find((name) => name.startsWith('__reactFiber$'));
  const fibers: Fiber[] = [];
  for (let fiber = key && Reflect.get(element, key); fiber; fiber = fiber.return)
    fibers.push(fiber);
  return fibers;
}
