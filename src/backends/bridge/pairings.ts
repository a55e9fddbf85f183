import { z } from 'zod';
import { defineSetting } from '../../store/setting';
import { PAIRINGS } from './commands';

const pairingSchema = z.object({
  id: z.string(),
  name: z.string(),
  port: z.int(),
  secret: z.string(),
  pairedAt: z.number(),
  approver: z.enum(['person', 'nobody']),
  /** The other end started this browser. */
  launched: z.boolean(),
});

export type Pairing = z.output<typeof pairingSchema>;

export const storedPairings = defineSetting(PAIRINGS, z.array(pairingSchema).default([]));
