import { ancestorsOf, elementAt, isInside, shadowRootOf } from '../composed-tree';
import { focusNearest } from './focus';
import { leaveHover } from './hover-style';
import { BY_HAND, type Modifier, modifierFlags } from './modifiers';
import { CAPTURED, POINTER_ID } from './pointer-capture';

/** In CSS pixels of this frame's viewport. */
export type Point = { x: number; y: number };

/** Where the pointer is. Without `element`, it is on whatever lies at the point. */
export type Spot = Point & { element?: Element };

export const buttonNames = ['left', 'middle', 'right'] as const;

export type Grip = { button?: (typeof buttonNames)[number]; modifiers?: readonly Modifier[] };

const BUTTON_BITS = { left: 1, middle: 4, right: 2 };

let hovered: Element[] = [];
let last: Point | undefined;

export function elementUnder(spot: Spot): Element {
  return spot.element ?? elementAt(spot.x, spot.y) ?? document.documentElement;
}

/** The element and all around it, innermost first. */
export function ancestry(element: Element): Element[] {
  return [element, ...ancestorsOf(element).reverse()];
}

/** For an element that is known to be the right one, whatever may lie over it. */
export function middleOf(element: Element): Spot {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, element };
}

export function placeOf({ x, y }: Point): MouseEventInit {
  const { screenX, screenY } = window;
  return { clientX: x, clientY: y, screenX: screenX + x, screenY: screenY + y, view: window };
}

function send(element: Element, type: string, init: PointerEventInit): boolean {
  const full = { ...BY_HAND, ...init };
  if (/^mouse|dblclick/.test(type)) return element.dispatchEvent(new MouseEvent(type, full));
  const pointer = { pointerId: POINTER_ID, pointerType: 'mouse', isPrimary: true };
  const pressure = init.buttons ? 0.5 : 0;
  return element.dispatchEvent(new PointerEvent(type, { ...pointer, pressure, ...full }));
}

function crossInto(element: Element, init: PointerEventInit): void {
  const left = hovered;
  const from = left[0];
  if (from === element) return;
  const entered = ancestry(element);
  hovered = entered;
  leaveHover(entered);
  const alone = { ...init, bubbles: false, cancelable: false, composed: false };
  for (const device of ['pointer', 'mouse']) {
    if (from) send(from, `${device}out`, { ...init, relatedTarget: element });
    for (const each of left.filter((each) => !entered.includes(each))) {
      send(each, `${device}leave`, { ...alone, relatedTarget: element });
    }
    const relatedTarget = from?.isConnected ? from : null;
    send(element, `${device}over`, { ...init, relatedTarget });
    for (const each of entered.filter((each) => !left.includes(each)).reverse()) {
      send(each, `${device}enter`, { ...alone, relatedTarget });
    }
  }
}

function move(spot: Spot, element: Element, held: PointerEventInit, withMouse = true): void {
  const init = { ...placeOf(spot), ...held };
  const movement = { movementX: spot.x - (last ?? spot).x, movementY: spot.y - (last ?? spot).y };
  last = { x: spot.x, y: spot.y };
  crossInto(element, init);
  send(element, 'pointermove', { ...init, ...movement, button: -1 });
  if (withMouse) send(element, 'mousemove', { ...init, ...movement });
}

export function movePointer(spot: Spot, modifiers?: readonly Modifier[]): void {
  move(spot, elementUnder(spot), modifierFlags(modifiers));
}

/** A button that is held down. */
export type Hold = {
  /** The page left the press its default effects, such as starting a native drag. */
  uncancelled: boolean;
  moveTo(spot: Spot): void;
  /** Returns the element on which the browser would now send a click. */
  release(spot: Spot): Element | undefined;
  /** Ends the hold as the browser does when a native drag takes over. */
  cancel(): void;
};

export function pressPointer(
  start: Spot,
  { button = 'left', modifiers }: Grip = {},
  detail = 1,
): Hold {
  const pressed = elementUnder(start);
  const held = { ...modifierFlags(modifiers), buttons: BUTTON_BITS[button] };
  const changed = { ...held, button: buttonNames.indexOf(button) };
  const ended = new AbortController();
  const listening = { signal: ended.signal, capture: true };
  let captor: Element | undefined;
  const capture = (event: Event): void => {
    const seen = event.composedPath()[0] as Element;
    // A closed shadow root hides the true captor; events from the pressed element pass through it.
    captor = shadowRootOf(seen) && isInside(pressed, seen) ? pressed : seen;
  };
  window.addEventListener(CAPTURED, capture, listening);
  window.addEventListener('lostpointercapture', () => (captor = undefined), listening);
  const receiver = (spot: Spot): Element =>
    [captor, spot.element].find((each) => each?.isConnected) ??
    elementUnder({ x: spot.x, y: spot.y });
  const end = (): void => {
    if (captor) send(captor, 'lostpointercapture', {});
    ended.abort();
  };

  // Cancelling pointerdown silences the mouse events of that press, but not its click or the focus.
  const withMouse = send(pressed, 'pointerdown', { ...placeOf(start), ...changed });
  const uncancelled =
    !withMouse || send(pressed, 'mousedown', { ...placeOf(start), ...changed, detail });
  if (withMouse && uncancelled) focusNearest(pressed);
  if (captor) send(captor, 'gotpointercapture', held);

  return {
    uncancelled,
    moveTo: (spot) => move(spot, receiver(spot), held, withMouse),
    release(spot) {
      const element = receiver(spot);
      const init = { ...placeOf(spot), ...changed, buttons: 0 };
      send(element, 'pointerup', init);
      if (withMouse) send(element, 'mouseup', { ...init, detail });
      end();
      return ancestry(element).find((each) => isInside(pressed, each));
    },
    cancel() {
      send(pressed, 'pointercancel', { cancelable: false });
      end();
    },
  };
}

/** Sends all that a mouse sends for `count` clicks in quick succession. */
export function clickAt(spot: Spot, grip: Grip = {}, count = 1): void {
  const { button = 'left', modifiers } = grip;
  const init = {
    ...placeOf(spot),
    ...modifierFlags(modifiers),
    button: buttonNames.indexOf(button),
  };
  movePointer(spot, modifiers);
  for (let detail = 1; detail <= count; detail++) {
    const aim = spot.element?.isConnected ? spot : { x: spot.x, y: spot.y };
    const hold = pressPointer(aim, grip, detail);
    if (button === 'right') send(elementUnder(aim), 'contextmenu', { ...init, buttons: 2 });
    const clicked = hold.release(aim);
    if (!clicked) continue;
    send(clicked, button === 'left' ? 'click' : 'auxclick', { ...init, detail });
    if (detail === 2 && button === 'left') send(clicked, 'dblclick', { ...init, detail });
  }
}
