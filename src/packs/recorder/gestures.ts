import { isInput } from '../../page/input/fields';
import { locatorOf } from '../../page/locator';
import { isCodeEditor, roleOf } from '../../page/roles';
import { isSecret } from '../../page/secrets';
import type { Gesture } from './protocol';
import { controlAt, isMultiline, takesValue, valueIn } from './targets';

const DRAG_PIXELS = 12;

type Aim = Pick<Gesture, 'element' | 'on'>;

/** Reports what the person does in this document, and nothing that a script does. */
export function watchGestures(
  report: (gesture: Gesture) => void,
  signal: AbortSignal,
  banner?: Element,
): void {
  const ids = new WeakMap<Element, string>();
  /** A script can cause a trusted `input` event, but not the key or the press that comes before. */
  let touched: Element | undefined;
  let byKey = false;
  let pressed: (Aim & { x: number; y: number }) | undefined;

  function aim(target: Element): Aim {
    const element = ids.get(target) ?? `${Math.random()}`;
    ids.set(target, element);
    return { element, on: locatorOf(target) };
  }

  function listen<Type extends keyof WindowEventMap>(
    type: Type,
    hear: (event: WindowEventMap[Type], control: Element | undefined, target: Element) => void,
  ): void {
    const listener = (event: WindowEventMap[Type]): void => {
      const [target] = event.composedPath();
      if (event.isTrusted && target instanceof Element && target !== banner)
        hear(event, controlAt(target), target);
    };
    addEventListener(type, listener, { capture: true, signal });
  }

  function filled(control: Element): void {
    if (isInput(control, /^file$/) || isCodeEditor(control)) {
      const what = isCodeEditor(control) ? 'Typing in a code editor' : 'Choosing a file';
      report({ ...aim(control), kind: 'unrecorded', what });
    } else {
      const value = isSecret(control) ? undefined : valueIn(control);
      report({ ...aim(control), kind: 'fill', value });
    }
  }

  // Many menus open on the press, and then no click arrives.
  listen('pointerdown', ({ button, clientX: x, clientY: y }, control) => {
    touched = control;
    byKey = false;
    // This remembers a password field, which the page may show as text before it is filled.
    if (control) isSecret(control);
    const opensList = control?.getAttribute('role') === 'combobox';
    const isClick = control && button === 0 && (opensList || !takesValue(control));
    pressed = isClick ? { ...aim(control), x, y } : undefined;
  });
  listen('pointerup', ({ clientX, clientY }, control) => {
    if (!pressed) return;
    const { x, y, ...aimed } = pressed;
    pressed = undefined;
    const hasMoved = Math.hypot(clientX - x, clientY - y) > DRAG_PIXELS && control !== touched;
    report(
      hasMoved ? { ...aimed, kind: 'unrecorded', what: 'A drag' } : { ...aimed, kind: 'click' },
    );
  });
  listen('dragstart', (_, control, target) =>
    report({ ...aim(control ?? target), kind: 'unrecorded', what: 'A drag' }),
  );
  listen('dblclick', (_, control, target) => {
    if (!control || !takesValue(control))
      report({ ...aim(control ?? target), kind: 'double-click' });
  });

  listen('click', (_, control) => {
    if (!control) return;
    // A checkbox has its new state by now, and a page may redraw it before any `input` event.
    if (isInput(control, /^checkbox$/)) return filled(control);
    const isActivated = control === touched || isInput(control, /^radio$/);
    if (byKey && isActivated && !takesValue(control)) report({ ...aim(control), kind: 'click' });
  });
  listen('input', (_, control) => {
    if (control && control === touched && takesValue(control) && !isInput(control, /^checkbox$/))
      filled(control);
  });
  listen('beforeinput', (_, control) => {
    touched = control;
  });

  listen('keydown', ({ key, isComposing, ctrlKey, metaKey }, control, target) => {
    touched = control;
    byKey = true;
    if (isComposing) return;
    const held = ctrlKey ? 'Control+' : metaKey ? 'Meta+' : '';
    const isField = control && takesValue(control) && !(control instanceof HTMLSelectElement);
    const sends = key === 'Enter' && isField && (held || !isMultiline(control));
    const picks = /^Arrow(Up|Down)$/.test(key) && target.getAttribute('role') === 'combobox';
    if (sends || picks || key === 'Escape')
      report({ ...aim(control ?? target), kind: 'press', key: held + key });
  });
  listen('keyup', ({ key, ctrlKey, metaKey }, control) => {
    if (!control || control !== touched || !isMultiline(control) || ctrlKey || metaKey) return;
    // Where Enter empties the field, it sent a message.
    if (key === 'Enter' && valueIn(control) === '') report({ ...aim(control), kind: 'press', key });
    // Some editors cancel the browser's own editing, and so get no `input` event.
    else if (roleOf(control) === 'editor' && /^(.|Backspace|Delete)$/u.test(key)) filled(control);
  });
}
