import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { registryContents } from '../src/packs/in-frame';
import { serveRegistry } from '../src/page/registry-port';
import { isOffSite } from '../src/platform/site-patterns';

const world = globalThis as { siterig?: { document: Document; connect(): void } };

/** The broker runs this again to reconnect a document, which keeps its registry and refs. */
export default defineUnlistedScript(() => {
  if (isOffSite()) return;
  if (world.siterig?.document !== document) {
    world.siterig = { document, connect: serveRegistry(registryContents) };
  }
  world.siterig.connect();
});
