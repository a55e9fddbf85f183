import { z } from 'zod';

export const ref = z.string().describe('Element ref.');

export const dialog = z.string().optional().describe('"accept" a confirm, or answer a prompt.');

/** The person who approves an act must know that it will also answer the page's question. */
export function consentInWords(reply: string | undefined): string {
  return reply && reply !== 'dismiss' ? ', and agree if the page asks' : '';
}
