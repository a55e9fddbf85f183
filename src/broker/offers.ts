import { z } from 'zod';
import { matchesUrl } from '../action/applies';
import type { Pack } from '../action/define';
import type { InputSchema } from '../action/description';
import { limits } from '../action/limits';
import { type DocumentState, SERVED_PREFIX } from '../action/wire';
import { hasTest } from '../packs/all';
import { builtInOffers, isReserved, type Offer } from './built-in';
import { installedOffers } from './installed';
import type { LiveDocument } from './live-document';
import type { Described } from './reach';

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
      properties: z
        .record(z.string(), z.union([z.looseObject({}), z.literal(true).transform(() => ({}))]))
        .default({}),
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

type Served = { offers: Offer[]; rejections: string[] };

const lastServed = new WeakMap<LiveDocument, Served & { json: string }>();

/** The page's own actions that can be offered, and in words why each of the others cannot. */
export function servedOffers({ document, state: { served: json } }: Described): Served {
  const last = lastServed.get(document);
  const served = last?.json === json ? last : { ...checkServed(JSON.parse(json)), json };
  lastServed.set(document, served);
  return served;
}

function checkServed(candidates: unknown[]): Served {
  const offers: Offer[] = [];
  const rejections = new Set<string>();
  for (const candidate of candidates) {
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
export function offersIn({ document, state }: Described): Offer[] {
  const builtIn = [...builtInOffers.values()].filter(
    (offer) => offer.builtIn && isLive(offer.builtIn.pack, state),
  );
  const isTop = document.target.frameId === 0;
  const installed = isTop ? installedOffers(document.origin, state.url, state.matching) : [];
  return [...builtIn, ...installed, ...servedOffers({ document, state }).offers];
}
