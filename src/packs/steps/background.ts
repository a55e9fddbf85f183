import { z } from 'zod';
import type { BackgroundContext, Frame } from '../../action/background-context';
import { defineAction, definePack } from '../../action/define';
import { Refusal } from '../../action/status';
import { lookFor, lookUntil } from './await-target';
import { requestSchema } from './fetch-here';
import type { fetchHere, takeRecords } from './frame';
import { recordsSchema } from './records';
import { type Found, targetInWords, targetSchema } from './target';

const expect = defineAction({
  name: 'expect',
  description: 'Wait for an element to show, to hold some text, or to go.',
  effect: 'read',
  input: z.object({
    target: targetSchema,
    text: z.string().optional(),
    absent: z.boolean(),
    seconds: z.number(),
  }),
  async run({ target, text, absent, seconds }, context: BackgroundContext) {
    const isMet = (found?: Found): boolean => !!(found?.shown && found.hasText) !== absent;
    const look = (): Promise<Found | undefined> => lookFor(target, context, text);
    if (isMet(await lookUntil(look, isMet, seconds, context.signal))) return true;
    const words = `${targetInWords(target)}${text === undefined ? '' : ` with "${text}"`}`;
    throw new Refusal(
      'FAILED_PRECONDITION',
      `The page ${absent ? 'still has' : 'has no'} ${words}.`,
    );
  },
});

const extract = defineAction({
  name: 'extract',
  description: 'Take records from the page.',
  effect: 'read',
  input: recordsSchema,
  run: async (input, { tabs }: BackgroundContext) =>
    (await tabs.frame()).run<typeof takeRecords>('steps', 'take_records', input),
});

async function frameOfOrigin(url: string, { tabs }: BackgroundContext): Promise<Frame> {
  const frame = await tabs.frame();
  if (URL.parse(url)?.origin === frame.origin) return frame;
  throw new Refusal(
    'PERMISSION_DENIED',
    `A request may go only to this page's origin, ${frame.origin}.`,
  );
}

const request = defineAction({
  name: 'request',
  description: 'Get something from this site.',
  effect: 'read',
  sensitive: ['headers'],
  input: requestSchema.extend({ method: z.literal('GET') }),
  run: async (input, context: BackgroundContext) =>
    (await frameOfOrigin(input.url, context)).run<typeof fetchHere>('steps', 'fetch_here', input),
});

const sendRequest = defineAction({
  name: 'send_request',
  description: 'Send something to this site.',
  effect: 'write',
  sensitive: ['headers', 'body'],
  input: requestSchema,
  async prepare(input, context: BackgroundContext) {
    const frame = await frameOfOrigin(input.url, context);
    return {
      summary: `${input.method} ${new URL(input.url).pathname}`,
      // They usually carry the site's own tokens.
      secret: true,
      commit: () =>
        frame.run<typeof fetchHere>('steps', 'fetch_here', input).catch((error) => {
          if (!frame.gone.aborted) throw error;
          throw new Refusal(
            'UNKNOWN',
            'The page left during the request, so its outcome is unknown.',
          );
        }),
    };
  },
});

export default definePack({
  name: 'steps',
  description: 'What pack files can do beside the built-in actions.',
  runsIn: 'background',
  actions: [],
  forPackFiles: [expect, extract, request, sendRequest],
});
