/** An origin for people. Any scheme but https stays, so that two origins never read alike. */
export function siteName(origin: string): string {
  return origin.replace(/^https:\/\//, '');
}
