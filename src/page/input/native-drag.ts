import { BY_HAND } from './modifiers';
import { elementUnder, placeOf, type Spot } from './pointer';

/** Something on its way across the page by HTML's drag and drop. */
export type Carried = {
  moveTo(spot: Spot): void;
  /** Returns whether the page took it. */
  drop(spot: Spot): boolean;
};

function send(element: Element, type: string, spot: Spot, dataTransfer: DataTransfer): boolean {
  const buttons = type === 'drop' || type === 'dragend' ? 0 : 1;
  return element.dispatchEvent(
    new DragEvent(type, { ...BY_HAND, ...placeOf(spot), buttons, dataTransfer }),
  );
}

/** Without a `source`, the data comes from outside the browser, as files do. */
export function carry(data: DataTransfer, source?: Element): Carried {
  let over: Element | undefined;
  let welcome = false;
  return {
    moveTo(spot) {
      const element = elementUnder(spot);
      if (source) send(source, 'drag', spot, data);
      if (element !== over) {
        send(element, 'dragenter', spot, data);
        if (over) send(over, 'dragleave', spot, data);
      }
      over = element;
      welcome = !send(element, 'dragover', spot, data);
    },
    drop(spot) {
      if (over) send(over, welcome ? 'drop' : 'dragleave', spot, data);
      if (source) send(source, 'dragend', spot, data);
      return welcome;
    },
  };
}

/** Returns nothing if the page cancels the drag, as those do that follow the pointer themselves. */
export function startNativeDrag(source: Element, spot: Spot): Carried | undefined {
  const data = new DataTransfer();
  if (source instanceof HTMLAnchorElement) data.setData('text/uri-list', source.href);
  return send(source, 'dragstart', spot, data) ? carry(data, source) : undefined;
}
