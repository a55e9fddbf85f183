/** The topic under which pairings and their clients change. */
export const PAIRINGS = 'pairings';

/** `unproved`: something listens on the port, and it does not hold this pairing's secret. */
export type LinkState = 'connected' | 'waiting' | 'unproved';

export type PairingView = {
  id: string;
  /** The account that ran `siterig pair`, such as `ada@laptop`. */
  name: string;
  port: number;
  pairedAt: number;
  state: LinkState;
  /** The names of the clients that are connected through it now. */
  clients: string[];
};

export type BridgeCommands = {
  pairings(): Promise<PairingView[]>;
  /** Takes the code that `siterig pair` printed. Rejects with the reason if it cannot pair. */
  pair(code: string): Promise<void>;
  revokePairing(id: string): Promise<void>;
};
