import { clickAt } from '../../../../page/input/pointer';
import { cannot, reach } from '../../../../page/input/reach';
import { destinationsOfClick } from '../destinations';

/** Clicks a part of a field, unless that would lead anywhere but where the plan said `planned` does. */
export function clickPart(part: Element, planned = part): void {
  const spot = reach(part);
  const [actual, allowed] = [spot.element, planned].map((each) =>
    JSON.stringify(destinationsOfClick(each)),
  );
  if (actual !== allowed && actual !== '{}') {
    throw cannot(
      part,
      'would send a form or lead to another site, so it was not chosen. Use click.',
    );
  }
  clickAt(spot);
}
