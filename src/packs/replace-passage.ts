import { uniqueMatch } from './editor/text/match';
import { applyEdits } from './editor/text/spans';

/** Refuses a passage that is missing or not unique, so an edit to text that has changed cannot land. */
export function replacePassage(text: string, find: string, replace: string): string {
  const span = uniqueMatch(text, find, 'Add the text around it to find.');
  return applyEdits(text, [{ ...span, text: replace }]);
}
