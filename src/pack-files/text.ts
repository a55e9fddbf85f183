import { limits } from '../action/limits';

export const LARGEST_FILE_BYTES: number = limits.argumentBytes;

export function checkSize(bytes: number): void {
  if (bytes <= LARGEST_FILE_BYTES) return;
  throw new Error(`A pack file may be ${LARGEST_FILE_BYTES / 1e6} MB.`);
}

/** Strict, since a label read in the wrong encoding would match nothing on the page. */
export function decodePackFile(bytes: ArrayBuffer): string {
  checkSize(bytes.byteLength);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('This file is not UTF-8 text. Save it as UTF-8.');
  }
}
