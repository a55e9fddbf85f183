import { toStatus } from '../../action/status';
import { beforeExit } from '../exit';
import { PAIRED, publish, savedPairing, savePairing } from '../relay/address';
import { Relay } from '../relay/relay';

/** For this long after its last call, a shell keeps its current tab and its grants. */
const IDLE_MILLISECONDS = 60 * 60_000;

/** The paired browser's relay. The first client that needs it starts it, and hears how that went. */
export async function run([wantedPort]: string[]): Promise<void> {
  const port = Number(wantedPort);
  const saved = savedPairing();
  const relay = new Relay(saved?.port === port ? saved.secret : undefined);
  const stopped = new Promise<void>((stop) => {
    let idle = setTimeout(stop, IDLE_MILLISECONDS);
    relay.on('connections', (count) => {
      clearTimeout(idle);
      // A relay that was started for a pairing that never came about has nothing to wait for.
      const wait = savedPairing()?.port === port ? IDLE_MILLISECONDS : 0;
      if (count === 0) idle = setTimeout(stop, wait);
    });
  });
  relay.on('paired', (secret) => savePairing({ port, secret }));
  try {
    publish((await relay.listen(port)).address, PAIRED);
    process.send?.({});
  } catch (error) {
    await new Promise((resolve) => process.send?.({ problem: toStatus(error).message }, resolve));
    return;
  }
  beforeExit(async () => relay.dismissNamedClients());
  await stopped;
}
