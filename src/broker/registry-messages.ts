import { z } from 'zod';
import type { Json } from '../action/json';
import type { PlanView } from '../action/plan';
import { statusCodes } from '../action/status';
import type { DocumentState, Greeting, Reply, Report } from '../action/wire';

/** A content script runs in the page's process, so whatever it sends is checked here first. */

const text = (limit: number): z.ZodType<string> =>
  z.string().transform((value) => (value.length > limit ? `${value.slice(0, limit)}…` : value));

export const greetingSchema: z.ZodType<Greeting> = z.object({
  documentId: z.string(),
  refLeases: z.array(z.int()),
  nextRef: z.int(),
});

export const stateSchema: z.ZodType<DocumentState> = z.object({
  url: text(2000),
  title: text(200),
  passing: z.array(z.string()),
  matching: z.array(z.string()),
  served: z.string(),
  focus: z.enum(['here', 'below', 'nowhere']),
  usedAt: z.number(),
  late: z.boolean(),
});

export const answerSchema: z.ZodType<{ reply: Reply; nextRef: number }> = z.object({
  nextRef: z.int(),
  reply: z.union([
    z.object({ status: z.object({ code: z.enum(statusCodes), message: text(4000) }) }),
    z.object({ value: z.custom<Json>(), undoable: z.boolean().optional() }),
  ]),
});

export const planSchema: z.ZodType<PlanView> = z.object({
  summary: z.string(),
  target: z.array(z.string()),
  undoable: z.boolean().optional(),
  secret: z.boolean().optional(),
  diff: z.object({ before: z.string(), after: z.string() }).optional(),
  fields: z
    .array(
      z.object({
        label: z.string(),
        before: z.string(),
        after: z.string(),
        path: z.array(z.union([z.string(), z.int()])).optional(),
      }),
    )
    .optional(),
  steps: z.array(z.string()).optional(),
  locator: z
    .object({ role: z.string(), name: z.string(), context: z.string().optional() })
    .optional(),
  leadsTo: z.array(z.string()).optional(),
  alsoNeeds: z.array(z.string()).optional(),
});

export const reportSchema: z.ZodType<Report> = z.union([
  z.object({ narration: text(500) }),
  z.object({
    attachment: z.discriminatedUnion('kind', [
      z.object({
        kind: z.literal('image'),
        mediaType: z.enum(['image/png', 'image/jpeg', 'image/webp']),
        data: z.base64(),
      }),
      z.object({ kind: z.literal('table'), name: text(200), rows: z.array(z.array(z.string())) }),
      // A cursor is shown outside the wrapper that marks page content.
      z.object({ kind: z.literal('cursor'), token: z.string().regex(/^[\w.:-]{1,64}$/) }),
    ]),
  }),
]);
