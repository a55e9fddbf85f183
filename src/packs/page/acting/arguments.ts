import { z } from 'zod';

export const ref = z.string().describe('Element ref.');

export const dialog = z.string().optional().describe('"accept" a confirm, or answer a prompt.');
