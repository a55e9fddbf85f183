import { toStatus } from '../../action/status';
import type { Connection } from '../../agent/backend';
import { abortable } from '../../broker/abortable';
import { announce } from '../../store/changes';
import { backOff, connect, serveNothing } from './connect';

/**
 * Holds an idle connection, so that the person sees whether the backend is there. Turns do not use
 * it, and it lasts only as long as something else keeps the background running.
 */
class Watch {
  connection: Connection = { state: 'connecting' };
  readonly stopping = new AbortController();

  constructor(readonly url: string) {
    void this.keepConnected(this.stopping.signal);
  }

  private async keepConnected(signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        const { link } = (await connect(this.url, serveNothing, signal)).session;
        failures = 0;
        this.show({ state: 'connected' });
        signal.addEventListener('abort', () => link.close(), { signal: link.ended });
        await abortable(new Promise(() => {}), link.ended);
      } catch (error) {
        this.show({ state: 'failed', message: toStatus(error).message });
      }
      await backOff(failures, signal);
    }
  }

  private show(connection: Connection): void {
    const { state, message } = this.connection;
    if (connection.state === state && connection.message === message) return;
    this.connection = connection;
    announce({ topic: 'providers' });
  }
}

let watch: Watch | undefined;

/** The state of the connection to this backend, which is watched from now on. */
export function connectionTo(url: string): Connection {
  if (watch?.url !== url) {
    stopWatching();
    watch = new Watch(url);
  }
  return watch.connection;
}

export function stopWatching(): void {
  watch?.stopping.abort();
  watch = undefined;
}

/** The backend has just answered on another connection, so there is no reason to wait any longer. */
export function retryWatch(url: string): void {
  if (watch?.url !== url || watch.connection.state !== 'failed') return;
  stopWatching();
  connectionTo(url);
}
