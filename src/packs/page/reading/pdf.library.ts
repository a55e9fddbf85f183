import { extractText } from 'unpdf';

/** Each page's text. */
export async function pagesOf(bytes: Uint8Array): Promise<string[]> {
  return (await extractText(bytes, { mergePages: false })).text;
}
