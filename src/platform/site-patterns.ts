/** The match pattern that covers one origin and no other, where the browser has one. */
export function patternFor(origin: string): string {
  const { protocol, hostname, port } = new URL(origin);
  // Without a port, a pattern matches every port of the host.
  return `${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`;
}
