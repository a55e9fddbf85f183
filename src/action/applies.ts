import type { Applies } from './define';

const compiled = new WeakMap<readonly string[], URLPattern[]>();

export function matchesUrl({ matches }: Applies, url: string): boolean {
  if (!matches) return true;
  const patterns = compiled.get(matches) ?? matches.map((pattern) => new URLPattern(pattern));
  compiled.set(matches, patterns);
  return patterns.some((pattern) => pattern.test(url));
}
