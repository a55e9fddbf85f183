import type { ModelSettings } from '../../agent/commands';
import { background } from '../../commands/client';
import { type Query, useQuery } from '../kit/use-query';

export function useModelSettings(): Query<ModelSettings> {
  return useQuery(() => background.modelSettings(), ['providers']);
}
