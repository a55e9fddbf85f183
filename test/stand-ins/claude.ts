import { isDeepStrictEqual } from 'node:util';
import {
  argumentText,
  demand,
  demandDistinctNames,
  demandObjectSchema,
  event,
  isObject,
  type Step,
  token,
  type Vendor,
  type Wire,
  words,
} from './vendor';

const models = ['claude-sonnet-4-5'];

const stopReasons = {
  'too-long': 'max_tokens',
  blocked: 'refusal',
  odd: 'something_new',
  paused: 'pause_turn',
};

const errorTypes = {
  401: 'authentication_error',
  429: 'rate_limit_error',
  529: 'overloaded_error',
};

const blocksOf = ({ content }: Wire): Wire[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

const ofType = (blocks: Wire[], type: string) => blocks.filter((block) => block.type === type);

const named = (data: Wire) => `event: ${data.type}\n${event(data)}`;

function checkTools(tools: Wire[]) {
  demandDistinctNames(
    tools.map(({ name }) => name),
    /^[a-zA-Z0-9_-]{1,64}$/,
  );
  for (const { input_schema } of tools.filter(({ type }) => !type)) {
    demandObjectSchema(input_schema);
    for (const key of Object.keys(input_schema.properties ?? {})) {
      demand(/^[a-zA-Z0-9_.-]{1,64}$/.test(key), `Property key ${key} does not match the pattern.`);
    }
  }
}

function checkMessages(messages: Wire[], sent: Wire[]) {
  demand(messages[0]?.role === 'user', 'The first message must use the user role.');
  const all = messages.flatMap(blocksOf);
  const finished = ofType(all, 'web_search_tool_result').map((block) => block.tool_use_id);
  const lastSpoken = messages.findLastIndex(
    (message) => message.role === 'user' && ofType(blocksOf(message), 'text').length > 0,
  );
  for (const [position, message] of [...messages, { role: 'user', content: [] }].entries()) {
    const blocks = blocksOf(message);
    demand(blocks.length > 0 || position === messages.length, 'Messages must have content.');
    const asked = position > 0 ? ofType(blocksOf(messages[position - 1]), 'tool_use') : [];
    demand(
      isDeepStrictEqual(
        new Set(blocks.slice(0, asked.length).map((block) => block.tool_use_id)),
        new Set(asked.map(({ id }) => id)),
      ) && ofType(blocks, 'tool_result').length === asked.length,
      `messages.${position}: each tool_use needs its tool_result at the start of the next message.`,
    );
    for (const block of blocks) {
      if (block.type === 'text') demand(block.text !== '', 'Text blocks must be non-empty.');
      if (block.type === 'tool_use') demand(isObject(block.input), 'input must be an object.');
      if (block.type === 'server_tool_use' && position < lastSpoken) {
        demand(finished.includes(block.id), `${block.id} has no web_search_tool_result.`);
      }
      if (block.type === 'thinking' || block.type === 'web_search_tool_result') {
        const issued = sent.flat().some((original) => isDeepStrictEqual(original, block));
        demand(issued, `messages.${position}: a ${block.type} block cannot be modified.`);
      }
    }
  }
}

function blocksFor({ thoughts, search, text, calls = [], finish }: Step): Wire[] {
  const blocks: Wire[] = [];
  if (thoughts) blocks.push({ type: 'thinking', thinking: thoughts, signature: token('sig') });
  if (search) {
    const id = token('srvtoolu_');
    blocks.push({
      type: 'server_tool_use',
      id,
      name: 'web_search',
      input: { query: search.query },
    });
    const content = search.sources.map((source) => ({
      type: 'web_search_result',
      ...source,
      encrypted_content: token('page'),
      page_age: null,
    }));
    if (finish !== 'paused')
      blocks.push({ type: 'web_search_tool_result', tool_use_id: id, content });
  }
  const citations = search?.sources.map((source) => ({
    type: 'web_search_result_location',
    ...source,
    cited_text: source.title,
    encrypted_index: token('index'),
  }));
  if (text) blocks.push({ type: 'text', text, ...(citations && { citations }) });
  for (const { name, args = {} } of calls) {
    blocks.push({ type: 'tool_use', id: token('toolu_'), name, input: args });
  }
  return blocks;
}

function streamed(block: Wire): { start: Wire; deltas: Wire[] } {
  if (block.type === 'text') {
    const deltas = [
      ...(block.citations ?? []).map((citation: Wire) => ({ type: 'citations_delta', citation })),
      ...words(block.text).map((text) => ({ type: 'text_delta', text })),
    ];
    return { start: { type: 'text', text: '' }, deltas };
  }
  if (block.type === 'thinking') {
    const deltas = [
      ...words(block.thinking).map((thinking) => ({ type: 'thinking_delta', thinking })),
      { type: 'signature_delta', signature: block.signature },
    ];
    return { start: { type: 'thinking', thinking: '' }, deltas };
  }
  if (!block.input) return { start: block, deltas: [] };
  const delta = { type: 'input_json_delta', partial_json: argumentText(block.input) };
  return { start: { ...block, input: {} }, deltas: [delta] };
}

/** The Messages API. */
export const claude: Vendor = {
  basePath: '',
  models,
  contentType: 'text/event-stream',

  errorBody: (status, message) => ({
    type: 'error',
    error: { type: errorTypes[status] ?? 'invalid_request_error', message },
  }),

  admit({ headers }, key) {
    demand(
      !headers.origin || headers['anthropic-dangerous-direct-browser-access'] === 'true',
      "CORS requests must set the 'anthropic-dangerous-direct-browser-access' header",
      401,
    );
    const known = headers['x-api-key'] === key || headers.authorization === `Bearer ${key}`;
    demand(known, 'invalid x-api-key', 401);
    demand(headers['anthropic-version'], 'anthropic-version: header is required');
  },

  lookUp: ({ path }) =>
    path === '/v1/models' && { data: models.map((id) => ({ id, display_name: 'Claude Sonnet' })) },

  read({ path, body }, sent) {
    demand(path === '/v1/messages', 'Not found', 404);
    demand(models.includes(body.model), `model: ${body.model}`, 404);
    demand(body.max_tokens > 0 && body.max_tokens <= 64_000, 'max_tokens is out of range.');
    const { tools = [], messages, system = [] } = body;
    checkTools(tools);
    checkMessages(messages, sent);
    const by = (role: string) => messages.filter((message: Wire) => message.role === role);
    const given = by('user').flatMap(blocksOf);
    return {
      instruction: system.map(({ text }: Wire) => text).join('\n'),
      tools: tools
        .filter(({ type }: Wire) => !type)
        .map((tool: Wire) => ({ ...tool, parameters: tool.input_schema })),
      searches: tools.some(({ type }: Wire) => type?.startsWith('web_search_')),
      said: ofType(given, 'text').map(({ text }) => text),
      results: ofType(given, 'tool_result').map(({ content }) => content),
      images: ofType(given, 'image').length,
      replayed: by('assistant').map(blocksOf),
    };
  },

  reply(step, { body }) {
    const blocks = blocksFor(step);
    const usage = { input_tokens: 10, output_tokens: 5 };
    const message = { id: token('msg_'), role: 'assistant', model: body.model, content: [], usage };
    const events = blocks.flatMap((block, index) => {
      const { start, deltas } = streamed(block);
      return [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ];
    });
    const stop_reason = stopReasons[step.finish] ?? (step.calls ? 'tool_use' : 'end_turn');
    return {
      events: [{ type: 'message_start', message }, { type: 'ping' }, ...events].map(named),
      ending: [
        { type: 'message_delta', delta: { stop_reason }, usage },
        { type: 'message_stop' },
      ].map(named),
      message: blocks,
    };
  },
};
