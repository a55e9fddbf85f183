import type { Connection } from '../relay/connection';
import type { Introduction } from '../relay/messages';

const REJOIN_MILLISECONDS = 1000;

export type Reach = {
  /** Connects, starting a relay if need be. Rejects with what the person can do. */
  start(client: Introduction): Promise<Connection>;
  /** Connects if a relay runs. */
  join(client: Introduction): Promise<Connection | undefined>;
};

/**
 * Gives the function that gets an MCP client's connection. The client outlives any relay, and may
 * start before the person pairs, so it keeps an eye out for one.
 */
export function keepLine(
  reach: Reach,
  introduce: () => Introduction,
  onChange: () => void,
): () => Promise<Connection> {
  let current: Connection | undefined;
  // One attempt at a time, or the client would end up with two connections.
  let attempts: Promise<unknown> = Promise.resolve();

  function attempt<Found extends Connection | undefined>(
    connect: (client: Introduction) => Promise<Found>,
  ): Promise<Connection | Found> {
    const result = attempts.then(async () => {
      if (current) return current;
      const connection = await connect(introduce());
      if (connection) adopt(connection);
      return connection;
    });
    attempts = result.catch(() => {});
    return result;
  }

  function adopt(connection: Connection): void {
    current = connection;
    connection.onChange = onChange;
    void connection.closed.then(() => {
      current = undefined;
      onChange();
    });
    onChange();
  }

  let watching = false;
  return async () => {
    // Not before the first request, because until then the client's name is unknown.
    if (!watching) setInterval(() => attempt(reach.join).catch(() => {}), REJOIN_MILLISECONDS);
    watching = true;
    return current ?? attempt(reach.start);
  };
}
