import { limits } from '../action/limits';
import { Refusal } from '../action/status';

/**
 * The broker leases each document a run of numbers, so that no ref is used twice in any tab or
 * frame, and a ref alone says which document it belongs to.
 */
const leases: number[] = [];
let next = 0;
let end = 0;
let isNewRun = false;

export function acceptLease(from: number): void {
  if (from > next) {
    next = from;
    isNewRun = true;
  }
  end = Math.max(end, from + limits.refsPerCall);
}

export function takeRefNumber(): number {
  if (next >= end) {
    throw new Refusal('RESOURCE_EXHAUSTED', `One call may name ${limits.refsPerCall} elements.`);
  }
  if (isNewRun) leases.push(next);
  isNewRun = false;
  return next++;
}

export function refNumbering(): { refLeases: number[]; nextRef: number } {
  return { refLeases: leases, nextRef: next };
}
