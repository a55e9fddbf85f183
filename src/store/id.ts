let last = 0;

/** An id that sorts after all earlier ones. */
export function nextId(): string {
  last = Math.max(last + 1, Date.now() * 1000);
  return last.toString(36).padStart(11, '0');
}
