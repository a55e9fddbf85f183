import { SUBMIT_FORM } from '../../action/plan';
import type { Approval } from '../../broker/contract';
import { siteName } from '../site/site-name';

const list = new Intl.ListFormat('en-GB');

function named(toggles: string[]): string[] {
  return toggles.map((toggle) => (toggle === SUBMIT_FORM ? 'sending forms' : toggle));
}

/** What "this conversation" grants beyond "once". Nothing, if only a site is asked for. */
export function conversationAnswer({ toggles, intent, served }: Approval): string | undefined {
  if (toggles.length === 0) return undefined;
  const undoable = served ? 'the page’s undoable actions' : 'undoable edits here';
  const granted = toggles.map((toggle) =>
    intent?.undoable && toggle !== SUBMIT_FORM ? undoable : toggle,
  );
  return `Allow ${list.format(new Set(named(granted)))} for this conversation`;
}

/** What "always" changes. Nothing, if only a crossing is asked for: that is never kept. */
export function alwaysConsequence({ toggles, site, turnsOn }: Approval): string | undefined {
  const changes = [
    turnsOn.length > 0 && `keeps ${list.format(turnsOn.map(siteName))} on`,
    toggles.length > 0 &&
      `stops asking about ${list.format(named(toggles))}${site && ` on ${siteName(site)}`}`,
  ].filter(Boolean);
  if (changes.length === 0) return undefined;
  return `This ${changes.join(' and ')}, for every caller, until you change it in the settings.`;
}
