import { findSurfaces } from './surfaces';

export default function hasCanvas(): boolean {
  return findSurfaces().length > 0;
}
