import { SUBMIT_FORM } from '../action/plan';
import { toStatus } from '../action/status';
import { SERVED_PREFIX } from '../action/wire';
import type { Grants } from '../store/callers';
import { definitionOf } from './built-in';
import { type LiveOffer, liveOffers } from './catalog';
import type { TabView } from './commands-contract';
import { servedOffers } from './offers';
import { NO_SITE } from './origin';
import { describeSlots, NOT_A_SITE, slotsOf, tabById, topDocument } from './reach';
import { isOn, modeOf } from './rules';

function packsOf(offers: LiveOffer[], origin: string): TabView['packs'] {
  const packs = new Map<string, TabView['packs'][number]>();
  for (const { offer, site } of offers) {
    const { name, description } = offer.pack;
    const key = offer.installed ? `installed ${name}` : name;
    const pack = packs.get(key) ?? {
      name: name.replace(SERVED_PREFIX, ''),
      description,
      served: !definitionOf(offer),
      toggles: [],
    };
    const action = offer.description;
    const mode = modeOf(site, action.name, offer);
    pack.toggles.push({ name: action.name, description: action.description, site, mode, action });
    packs.set(key, pack);
  }
  packs.get('page')?.toggles.push({
    name: SUBMIT_FORM,
    description: 'Send a form, by a click, by Enter or after filling a field.',
    site: origin,
    mode: modeOf(origin, SUBMIT_FORM),
  });
  return [...packs.values()];
}

export async function tabView(tabId: number, grants?: Grants): Promise<TabView> {
  const { origin, title } = await tabById(tabId);
  const siteIsOn = (site: string): boolean => isOn(site, grants);
  const on = siteIsOn(origin);
  let unscriptable = origin === NO_SITE ? NOT_A_SITE : undefined;
  if (on)
    await topDocument(tabId, siteIsOn).catch((error) => (unscriptable = toStatus(error).message));
  const slots = on && !unscriptable ? await slotsOf(tabId, siteIsOn) : [];
  const described = await describeSlots(slots);
  const others = new Set(
    slots.map((slot) => slot.origin).filter((site) => site && site !== origin),
  );
  return {
    id: tabId,
    title,
    origin,
    on,
    unscriptable,
    loadedBeforeOn: described[0]?.state.late ?? false,
    packs: packsOf(liveOffers(described, origin), origin),
    rejections: described.flatMap((each) => servedOffers(each).rejections),
    frames: [...others].map((site) => ({ origin: site, on: siteIsOn(site) })),
  };
}
