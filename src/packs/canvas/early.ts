import { watchText } from './watching/text';
import { watchThree } from './watching/three';
import { startWatching, watched } from './watching/watched';

export default function watchCanvases(): void {
  if (watched()) return;
  const { drawings, renderers } = startWatching();
  watchText(drawings);
  watchThree(renderers);
}
