import { z } from 'zod';
import type { ModelAccess } from '../backend';
import { ModelError } from '../loop/model';
import { Endpoint } from './endpoint';
import { chatBody, readReply } from './ollama-chat';
import { bearer, type Provider } from './provider';

const label = 'Ollama';

const listing = z.object({
  models: z.array(z.object({ name: z.string(), remote_host: z.string().optional() })),
});

const details = z.object({ capabilities: z.array(z.string()) });

/** People paste the address of the OpenAI-compatible API, which ignores the context size. */
function apiUrl({ baseUrl }: ModelAccess, path: string): string {
  return `${baseUrl.replace(/\/(v1|api)$/, '')}/api/${path}`;
}

function post({ key }: ModelAccess, body: string, signal: AbortSignal): RequestInit {
  return {
    method: 'POST',
    headers: { ...bearer(key), 'content-type': 'application/json' },
    body,
    signal,
  };
}

async function capabilitiesOf(access: ModelAccess, signal: AbortSignal): Promise<string[]> {
  const request = post(access, JSON.stringify({ model: access.model }), signal);
  const shown = await new Endpoint(label, access).json(apiUrl(access, 'show'), details, request);
  return shown.capabilities;
}

export const ollama: Provider = {
  label,
  defaultBaseUrl: 'http://127.0.0.1:11434',
  canSearch: false,
  needsKey: () => false,

  async listModels(access, signal) {
    const { models } = await new Endpoint(label, access).json(apiUrl(access, 'tags'), listing, {
      headers: bearer(access.key),
      signal,
    });
    return Promise.all(
      models.map(async ({ name, remote_host }) => ({
        id: name,
        label: name,
        remote: remote_host !== undefined,
        // One damaged model must not hide the others.
        takesTools: await capabilitiesOf({ ...access, model: name }, signal).then(
          (capabilities) => capabilities.includes('tools'),
          () => undefined,
        ),
      })),
    );
  },

  async open(access, signal) {
    const capabilities = await capabilitiesOf(access, signal);
    if (!capabilities.includes('tools')) {
      throw new ModelError(
        'setup',
        `${access.model} cannot call actions. Choose a model that takes tools.`,
      );
    }
    const endpoint = new Endpoint(label, access);
    return {
      label,
      sees: capabilities.includes('vision'),
      search: 'off',
      async reply(request, output) {
        const init = post(access, chatBody(access, request), request.signal);
        return readReply(await endpoint.fetch(apiUrl(access, 'chat'), init), endpoint, output);
      },
    };
  },
};
