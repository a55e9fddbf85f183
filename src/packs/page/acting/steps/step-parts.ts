import { z } from 'zod';
import type { FrameContext } from '../../../../action/context';
import { defineAction } from '../../../../action/define';
import { inWords } from '../../../../page/locator';
import { matchElements } from '../../../../page/outline/search';
import { destinationsOfClick } from '../destinations';

/** Below this, the words are merely somewhere in a passage. */
const LEAST_SCORE = 43;
const MOST_TIES = 5;

export const bestMatches = defineAction({
  name: 'best_matches',
  description: 'The elements that fit some words best.',
  effect: 'read',
  input: z.object({ words: z.string(), controlsOnly: z.boolean() }),
  run({ words, controlsOnly }, { refOf }: FrameContext) {
    const matches = matchElements(words).filter(
      ({ score, isText }) => score >= LEAST_SCORE && !(controlsOnly && isText),
    );
    const score = matches[0]?.score ?? 0;
    const best = new Set(
      matches.filter((match) => match.score === score).map(({ element }) => element),
    );
    return [...best]
      .slice(0, MOST_TIES)
      .map((element) => ({ ref: refOf(element), words: inWords(element), score }));
  },
});

export const describeTarget = defineAction({
  name: 'describe_target',
  description:
    'An element in words, and where a click on it would lead, even if it is disabled now.',
  effect: 'read',
  input: z.object({ ref: z.string() }),
  run({ ref }, { elementOf }: FrameContext) {
    const element = elementOf(ref);
    return {
      words: inWords(element),
      ...destinationsOfClick(element),
    };
  },
});
