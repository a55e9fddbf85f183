import { modelContext } from '../../page/model-context';
import { toRegistry } from '../../page/world-bridge';
import { MAY_HAVE_TOOLS } from './question';
import { supplyModelContext } from './supplied';

export default function watchModelContext(): void {
  // As in the specification, only a secure context has one.
  const supplied = modelContext() || !isSecureContext ? undefined : supplyModelContext();
  const announce = (): void => toRegistry.send({ kind: 'changed' });
  modelContext()?.addEventListener?.('toolchange', announce);
  window.addEventListener(MAY_HAVE_TOOLS, (event) => {
    const context = modelContext();
    if (context === supplied?.context ? supplied?.hasTools() : context) event.preventDefault();
  });
}
