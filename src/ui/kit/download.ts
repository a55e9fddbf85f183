export function download(fileName: string, content: Blob): void {
  const url = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href: url, download: fileName }).click();
  // The browser may first ask where to save.
  setTimeout(() => URL.revokeObjectURL(url), 300_000);
}
