import { articlePart } from './article-part';
import { framePlace } from './frame-key';
import { matchesPart } from './matches-part';
import { outlinePart } from './outline-part';
import { readTable } from './read-table';
import { posePart, surveyPart } from './survey-part';

export const readingFrameActions = [readTable];

/** What the background's reading actions run in each document. */
export const readingFrameParts = [
  outlinePart,
  matchesPart,
  framePlace,
  articlePart,
  posePart,
  surveyPart,
];
