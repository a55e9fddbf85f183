import type { ModelAccess } from '../backend';
import type { ModelListing } from '../commands';
import type { Model } from '../loop/model';

/** One vendor's API. Both functions throw a `ModelError`. */
export type Provider = {
  label: string;
  defaultBaseUrl: string;
  canSearch: boolean;
  needsKey(baseUrl: string): boolean;
  listModels(access: ModelAccess, signal: AbortSignal): Promise<ModelListing[]>;
  open(access: ModelAccess, signal: AbortSignal): Model | Promise<Model>;
};

/** People paste a base URL with or without the path of the API. */
export function withPath(baseUrl: string, path: string): string {
  return baseUrl.endsWith(path) ? baseUrl : baseUrl + path;
}

/** For a server that may need no key. */
export function bearer(key: string): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}
