import { z } from 'zod';
import type { FrameContext } from '../../action/context';
import { defineAction, definePack } from '../../action/define';
import { requestSchema } from './fetch-here';
import { recordsSchema } from './records';
import type * as Library from './steps.library';
import { targetSchema } from './target';

const load = ({ library }: FrameContext): Promise<typeof Library> => library('steps');

export const findTarget = defineAction({
  name: 'find_target',
  description: 'The one element that a step aims at.',
  effect: 'read',
  input: z.object({ target: targetSchema, text: z.string().optional() }),
  run: async ({ target, text }, context: FrameContext) =>
    (await load(context)).findTarget(target, text, context.refOf),
});

export const takeRecords = defineAction({
  name: 'take_records',
  description: 'One record for each element that matches.',
  effect: 'read',
  input: recordsSchema,
  run: async (input, context: FrameContext) => (await load(context)).takeRecords(input),
});

export const fetchHere = defineAction({
  name: 'fetch_here',
  description: "A request from the page's own origin.",
  effect: 'read',
  input: requestSchema,
  run: async (input, context: FrameContext) =>
    (await load(context)).fetchHere(input, context.signal),
});

export default definePack({
  name: 'steps',
  description: 'What pack files can do beside the built-in actions.',
  runsIn: 'frame',
  actions: [],
  unlisted: [findTarget, takeRecords, fetchHere],
});
