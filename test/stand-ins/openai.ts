import {
  argumentText,
  demand,
  demandDistinctNames,
  demandObjectSchema,
  event,
  subschemas,
  token,
  type Vendor,
  type Wire,
  words,
} from './vendor';

const models = ['gpt-4.1', 'gpt-3.5-turbo'];
const BLIND_MODEL = 'gpt-3.5-turbo';

const finishReasons = { 'too-long': 'length', blocked: 'content_filter', odd: 'something_new' };

const partsOf = ({ content }: Wire): Wire[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);

function checkTools(tools: Wire[]) {
  demand(tools.length <= 128, "Invalid 'tools': array too long.");
  demandDistinctNames(
    tools.map(({ name }) => name),
    /^[a-zA-Z0-9_-]{1,64}$/,
  );
  for (const { parameters } of tools) {
    demandObjectSchema(parameters);
    for (const schema of subschemas(parameters)) {
      demand(
        schema.type !== 'array' || schema.items,
        'Invalid schema: array schema missing items.',
      );
    }
  }
}

function checkMessages(messages: Wire[]) {
  const waiting = new Set<string>();
  for (const message of messages) {
    if (message.role === 'tool') {
      demand(waiting.delete(message.tool_call_id), "A 'tool' message must answer a tool call.");
      continue;
    }
    demand(waiting.size === 0, "Each 'tool_call_id' must be answered by a 'tool' message.");
    demand(message.content !== null || message.tool_calls, "Invalid value for 'content'.");
    for (const call of message.tool_calls ?? []) {
      demand(typeof call.function.arguments === 'string', "'arguments' must be a string.");
      waiting.add(call.id);
    }
  }
  demand(waiting.size === 0, "Each 'tool_call_id' must be answered by a 'tool' message.");
}

/** The Chat Completions API. */
export const openai: Vendor = {
  basePath: '/v1',
  models,
  contentType: 'text/event-stream',

  errorBody: (_, message) => ({ error: { message, type: 'invalid_request_error' } }),

  admit({ headers }, key) {
    const given = headers.authorization?.replace('Bearer ', '');
    demand(given === key, `Incorrect API key provided: ${given}.`, 401);
  },

  lookUp: ({ path }) => path === '/v1/models' && { data: models.map((id) => ({ id })) },

  read({ path, body }) {
    demand(path === '/v1/chat/completions', 'Unknown request URL.', 404);
    demand(models.includes(body.model), `The model ${body.model} does not exist.`, 404);
    demand(body.tools?.length !== 0, "Invalid 'tools': empty array.");
    const tools = (body.tools ?? []).map((tool: Wire) => tool.function);
    checkTools(tools);
    checkMessages(body.messages);
    const by = (role: string) => body.messages.filter((message: Wire) => message.role === role);
    const given: Wire[] = by('user').flatMap(partsOf);
    const images = given.filter(({ type }) => type === 'image_url').length;
    demand(
      images === 0 || body.model !== BLIND_MODEL,
      'Invalid content type. image_url is only supported by certain models.',
    );
    return {
      instruction: by('system')[0]?.content ?? '',
      tools,
      searches: false,
      said: given.flatMap(({ text }) => text ?? []),
      results: by('tool').map(({ content }: Wire) => content),
      images,
      replayed: by('assistant'),
    };
  },

  reply({ thoughts, text, calls, finish }) {
    const tool_calls = calls?.map(({ name, args }) => ({
      id: token('call_'),
      type: 'function',
      function: { name, arguments: argumentText(args) },
    }));
    const deltas = [
      { role: 'assistant', content: '' },
      ...words(thoughts).map((reasoning_content) => ({ reasoning_content })),
      ...words(text).map((content) => ({ content })),
      ...(tool_calls ?? []).flatMap((call, index) => [
        { tool_calls: [{ ...call, index, function: { name: call.function.name, arguments: '' } }] },
        { tool_calls: [{ index, function: { arguments: call.function.arguments } }] },
      ]),
    ];
    const finish_reason = finishReasons[finish] ?? (calls ? 'tool_calls' : 'stop');
    return {
      events: deltas.map((delta) => event({ choices: [{ index: 0, delta }] })),
      ending: [event({ choices: [{ index: 0, delta: {}, finish_reason }] }), 'data: [DONE]\n\n'],
      message: {
        role: 'assistant',
        content: text ?? null,
        reasoning_content: thoughts,
        tool_calls,
      },
    };
  },
};
