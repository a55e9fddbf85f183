/** Marks text as data from a page, in a wrapper that the text can neither close nor reopen. */
export function untrusted(text: string, separator = '\n'): string {
  const inert = text.replace(/<(?=[\s/\p{Cf}]*untrusted)/giu, '&lt;');
  return ['<untrusted>', inert, '</untrusted>'].join(separator);
}
