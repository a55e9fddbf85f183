import type { Intent } from '../action/plan';
import { SUBMIT_FORM } from '../action/plan';
import type { Grants } from '../store/callers';
import { type Mode, siteOf } from '../store/sites';
import { builtInOffers, definitionOf } from './built-in';
import { NO_SITE } from './origin';

export type Crossing = { from: string; to: string };

export function isOn(origin: string, grants?: Grants): boolean {
  if (origin === NO_SITE) return false;
  return (
    siteOf(origin).on || !!grants?.attached.includes(origin) || !!grants?.sitesOn.includes(origin)
  );
}

/** Only a read starts on auto, and a page's word that its own action just reads counts for nothing. */
export function modeOf(origin: string, toggle: string, offer = builtInOffers.get(toggle)): Mode {
  const { modes, everyMode } = siteOf(origin);
  if (Object.hasOwn(modes, toggle)) return modes[toggle] as Mode;
  return everyMode ?? (definitionOf(offer)?.effect === 'read' ? 'auto' : 'ask');
}

/** The pairs of origins that need the person's yes before this caller's data goes to `to`. */
export function openCrossings(grants: Grants, to: string): Crossing[] {
  const isTrusted = (from: string): boolean =>
    from === to ||
    siteOf(to).trusts.includes(from) ||
    (grants.attached.includes(from) && grants.attached.includes(to)) ||
    grants.crossings.includes(`${from} ${to}`);
  return to === NO_SITE
    ? []
    : grants.read.filter((from) => !isTrusted(from)).map((from) => ({ from, to }));
}

/**
 * What "for this conversation" allows: every undoable edit on the site, or else just this toggle.
 * A page vouches for its own undo, so its actions are allowed apart from the built-in ones.
 */
export function conversationGrant(origin: string, toggle: string, intent: Intent): string {
  if (!intent.undoable || toggle === SUBMIT_FORM) return `${origin} ${toggle}`;
  return `${origin} (undoable ${builtInOffers.has(toggle) ? 'edits' : 'page actions'})`;
}

export function isAllowed(grants: Grants, origin: string, toggle: string, intent: Intent): boolean {
  const allowing = [`${origin} ${toggle}`, conversationGrant(origin, toggle, intent)];
  return allowing.some((grant) => grants.allowed.includes(grant));
}
