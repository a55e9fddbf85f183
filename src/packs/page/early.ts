import { hookPointerCapture } from '../../page/input/pointer-capture';
import { hookSettling } from '../../page/settle/early-hooks';

export default function hookActing(): void {
  hookSettling();
  hookPointerCapture();
}
