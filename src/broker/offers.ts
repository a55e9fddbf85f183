import { z } from 'zod';
import { matchesUrl } from '../action/applies';
import type { Action, Pack } from '../action/define';
import { type ActionDescription, describeAction, type InputSchema } from '../action/description';
import { limits } from '../action/limits';
import { SUBMIT_FORM } from '../action/plan';
import { type DocumentState, SERVED_PREFIX } from '../action/wire';
import { builtInPacks, hasTest } from '../packs/all';
import { indirectActions } from './indirect';

/** An action that a caller may be offered. */
export type Offer = {
  description: ActionDescription;
  pack: { name: string; description: string };
  /** Absent for an action that the page serves. */
  builtIn?: BuiltIn;
};

export type BuiltIn = { pack: Pack; action: Action<never> };

function offerBuiltIn(pack: Pack, action: Action<never>): Offer {
  let description: ActionDescription | undefined;
  return {
    pack,
    builtIn: { pack, action },
    // On first use: the background starts often, and mostly not to list actions.
    get description() {
      description ??= describeAction(action);
      return description;
    },
  };
}

export const builtInOffers: ReadonlyMap<string, Offer> = new Map(
  builtInPacks.flatMap((pack) =>
    pack.actions.map((action) => [action.name, offerBuiltIn(pack, action)] as const),
  ),
);

export function isAlwaysLive({ builtIn }: Offer): boolean {
  if (!builtIn) return false;
  return builtIn.pack.runsIn === 'background' || !(hasTest(builtIn.pack) || builtIn.pack.matches);
}

export function isOffPage({ builtIn }: Offer): boolean {
  return builtIn?.pack.runsIn === 'background' && builtIn.pack.offPage === true;
}

function isLive(pack: Pack, { url, passing }: DocumentState): boolean {
  if (pack.runsIn === 'background') return true;
  return matchesUrl(pack, url) && (!hasTest(pack) || passing.includes(pack.name));
}

const DESCRIPTION_CHARACTERS = 2000;
const SCHEMA_CHARACTERS = 20_000;

const servedActionSchema = z.object({
  name: z.string().regex(/^[\w.-]{1,128}$/),
  description: z.string().max(DESCRIPTION_CHARACTERS),
  effect: z.enum(['read', 'write']),
  inputSchema: z
    .looseObject({
      type: z.literal('object'),
      properties: z.record(z.string(), z.looseObject({})).default({}),
      required: z.array(z.string()).optional(),
    })
    .refine(
      (schema) => JSON.stringify(schema).length <= SCHEMA_CHARACTERS,
      'The schema is too large',
    ),
});

const servedPackSchema = z.object({
  name: z.string().startsWith(SERVED_PREFIX).max(128),
  description: z.string().max(DESCRIPTION_CHARACTERS),
  actions: z.array(z.unknown()),
});

function isReserved(name: string): boolean {
  const isIndirect = indirectActions.some((action) => action.name === name);
  return builtInOffers.has(name) || isIndirect || name === SUBMIT_FORM;
}

/** The page's own actions that can be offered, and in words why each of the others cannot. */
export function servedOffers({ served }: DocumentState): { offers: Offer[]; rejections: string[] } {
  const offers: Offer[] = [];
  const rejections = new Set<string>();
  for (const candidate of served) {
    const { data: pack } = servedPackSchema.safeParse(candidate);
    if (!pack) rejections.add('A pack is malformed.');
    for (const action of pack?.actions ?? []) {
      if (!pack || offers.length === limits.servedActions) {
        rejections.add(`A page may serve ${limits.servedActions} actions; the rest are left out.`);
        break;
      }
      const { data, error } = servedActionSchema.safeParse(action);
      if (!data) rejections.add(`An action is malformed: ${z.prettifyError(error)}`);
      else if (isReserved(data.name)) rejections.add(`${data.name} is a built-in action's name.`);
      else
        offers.push({
          pack,
          description: { ...data, inputSchema: data.inputSchema as InputSchema },
        });
    }
  }
  return { offers, rejections: [...rejections] };
}

/** All that is live in one document. */
export function offersIn(state: DocumentState): Offer[] {
  const builtIn = [...builtInOffers.values()].filter(
    (offer) => offer.builtIn && isLive(offer.builtIn.pack, state),
  );
  return [...builtIn, ...servedOffers(state).offers];
}
