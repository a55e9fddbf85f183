import { createAnthropic } from '@ai-sdk/anthropic';
import type { LanguageModelV3Prompt, LanguageModelV3ProviderTool } from '@ai-sdk/provider';
import { z } from 'zod';
import { Endpoint } from './endpoint';
import { type Provider, withPath } from './provider';
import { toCallOptions } from './sdk-prompt';
import { streamReply } from './sdk-reply';

const label = 'Claude';

/** Without this the API refuses every request that comes from a browser. */
const browserHeader = { 'anthropic-dangerous-direct-browser-access': 'true' };

/** The SDK would ask for up to 128,000, which counts against the context and the rate limit. */
const MAX_OUTPUT_TOKENS = 32_000;

const webSearch: LanguageModelV3ProviderTool = {
  type: 'provider',
  id: 'anthropic.web_search_20250305',
  name: 'web_search',
  args: { maxUses: 5 },
};

const listing = z.object({
  data: z.array(z.object({ id: z.string(), display_name: z.string().optional() })),
});

/**
 * A turn that was stopped while a search was pending leaves a server-side call with no result. Claude
 * finishes it if it is the last thing said, and refuses it once a person has spoken since.
 */
function withoutAbandonedSearches(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const lastSpoken = prompt.findLastIndex(({ role }) => role === 'user');
  const finished = new Set(
    prompt
      .flatMap((message) => (message.role === 'assistant' ? message.content : []))
      .flatMap((part) => (part.type === 'tool-result' ? [part.toolCallId] : [])),
  );
  return prompt.flatMap((message, position) => {
    if (message.role !== 'assistant' || position > lastSpoken) return [message];
    const content = message.content.filter(
      (part) =>
        part.type !== 'tool-call' || !part.providerExecuted || finished.has(part.toolCallId),
    );
    return content.length > 0 ? [{ ...message, content }] : [];
  });
}

export const claude: Provider = {
  label,
  defaultBaseUrl: 'https://api.anthropic.com',
  canSearch: true,
  needsKey: () => true,

  async listModels(access, signal) {
    const { data } = await new Endpoint(label, access).json(
      `${withPath(access.baseUrl, '/v1')}/models?limit=1000`,
      listing,
      {
        headers: { ...browserHeader, 'x-api-key': access.key, 'anthropic-version': '2023-06-01' },
        signal,
      },
    );
    return data.map(({ id, display_name }) => ({ id, label: display_name ?? id }));
  },

  open(access) {
    const endpoint = new Endpoint(label, access);
    const model = createAnthropic({
      baseURL: withPath(access.baseUrl, '/v1'),
      apiKey: access.key,
      headers: browserHeader,
      fetch: endpoint.fetch,
    })(access.model);
    return {
      label,
      sees: true,
      search: access.search ? 'on' : 'off',
      reply(request, output) {
        const { prompt, ...rest } = toCallOptions(request, webSearch);
        const options = {
          ...rest,
          prompt: withoutAbandonedSearches(prompt),
          maxOutputTokens: MAX_OUTPUT_TOKENS,
        };
        return streamReply({ model, options, endpoint, output });
      },
    };
  },
};
