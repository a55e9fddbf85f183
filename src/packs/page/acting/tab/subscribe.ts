export type Source<Detail> = {
  addListener(listener: (detail: Detail) => void): void;
  removeListener(listener: (detail: Detail) => void): void;
};

/** Shorter than the background's idle life, so that no listener is left to wake it. */
const LINGER_MILLISECONDS = 15_000;

/**
 * Listens to a browser event until the returned function is called. A first listener and the last
 * one's removal each cost the browser work, so the listener lingers, deaf, for the next act's sake.
 */
export function subscribe<Detail>(
  source: Source<Detail>,
  hear: (detail: Detail) => void,
): () => void {
  let isListening = true;
  const listener = (detail: Detail): void => {
    if (isListening) hear(detail);
  };
  source.addListener(listener);
  return () => {
    isListening = false;
    setTimeout(() => source.removeListener(listener), LINGER_MILLISECONDS);
  };
}
