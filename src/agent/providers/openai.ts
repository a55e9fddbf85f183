import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { z } from 'zod';
import { Endpoint } from './endpoint';
import { bearer, type Provider } from './provider';
import { toCallOptions } from './sdk-prompt';
import { streamReply } from './sdk-reply';

const label = 'The OpenAI-compatible server';
const defaultBaseUrl = 'https://api.openai.com/v1';

const listing = z.object({ data: z.array(z.object({ id: z.string() })) });

/** Servers differ in their path, so one is added only to a bare address. */
function apiUrl(baseUrl: string): string {
  return new URL(baseUrl).pathname === '/' ? `${baseUrl}/v1` : baseUrl;
}

export const openai: Provider = {
  label: 'OpenAI-compatible',
  defaultBaseUrl,
  canSearch: false,
  needsKey: (baseUrl) => baseUrl === defaultBaseUrl,

  async listModels(access, signal) {
    const { data } = await new Endpoint(label, access).json(
      `${apiUrl(access.baseUrl)}/models`,
      listing,
      { headers: bearer(access.key), signal },
    );
    return data.map(({ id }) => ({ id, label: id })).sort((a, b) => a.id.localeCompare(b.id));
  },

  open(access) {
    const endpoint = new Endpoint(label, access);
    const model = createOpenAICompatible({
      // The SDK files a call's signature under this name, and replays it from `google` alone.
      name: 'google',
      baseURL: apiUrl(access.baseUrl),
      headers: bearer(access.key),
      fetch: endpoint.fetch,
    })(access.model);
    return {
      label,
      // The protocol has no way to ask. The loop stops sending pictures once they are refused.
      sees: true,
      search: 'off',
      maxTools: 128,
      reply: (request, output) =>
        streamReply({ model, options: toCallOptions(request), endpoint, output }),
    };
  },
};
