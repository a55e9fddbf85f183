import { demand, isObject, subschemas, token, type Vendor, type Wire, words } from './vendor';

const capabilities = {
  'scripted:latest': ['completion', 'tools'],
  'seeing:latest': ['completion', 'tools', 'vision'],
  'chatty:latest': ['completion'],
};

const DEFAULT_CONTEXT_TOKENS = 4096;
const CHARACTERS_PER_TOKEN = 4;

/** The origins that Ollama lets in when `OLLAMA_ORIGINS` is not set. */
const ALLOWED_ORIGIN =
  /^(https?:\/\/(localhost|127\.0\.0\.1|0\.0\.0\.0)(:\d+)?$|(app|file|tauri):)/;

const doneReasons = { 'too-long': 'length', odd: 'unload' };

const line = (data: unknown) => `${JSON.stringify(data)}\n`;

function capabilitiesOf(model: string): string[] {
  demand(capabilities[model], `model '${model}' not found`, 404);
  return capabilities[model];
}

/** Unless it is told not to, Ollama drops the oldest messages that do not fit, and says nothing. */
function fitContext({ messages, options, truncate }: Wire): Wire[] {
  const room = (options?.num_ctx ?? DEFAULT_CONTEXT_TOKENS) * CHARACTERS_PER_TOKEN;
  const kept = [...messages];
  while (kept.length > 2 && kept.reduce((sum, { content }) => sum + content.length, 0) > room) {
    demand(truncate !== false, 'the input length exceeds the context length');
    kept.splice(1, 1);
  }
  const fits = kept.at(-1).content.length <= room;
  demand(fits || truncate !== false, 'the input length exceeds the context length');
  return kept;
}

/** Ollama's native API. */
export const ollama: Vendor = {
  basePath: '',
  models: Object.keys(capabilities),
  contentType: 'application/x-ndjson',

  errorBody: (_, error) => ({ error }),

  admit({ headers: { origin } }) {
    demand(!origin || ALLOWED_ORIGIN.test(origin), '', 403);
  },

  lookUp({ path, body }) {
    if (path === '/api/show') return { capabilities: capabilitiesOf(body.model) };
    const names = Object.keys(capabilities).sort();
    return path === '/api/tags' && { models: names.map((name) => ({ name, model: name })) };
  },

  read({ path, body }) {
    demand(path === '/api/chat', '404 page not found', 404);
    const tools = (body.tools ?? []).map((tool: Wire) => tool.function);
    const able = capabilitiesOf(body.model);
    demand(tools.length === 0 || able.includes('tools'), `${body.model} does not support tools`);
    for (const schema of tools.flatMap(({ parameters }: Wire) => [...subschemas(parameters)])) {
      demand(isObject(schema), 'json: cannot unmarshal into Go struct field');
    }
    for (const { content, tool_calls = [] } of body.messages) {
      demand(typeof content === 'string', 'json: cannot unmarshal content into a string');
      for (const call of tool_calls) {
        demand(isObject(call.function.arguments), 'json: cannot unmarshal arguments into a map');
      }
    }
    const messages = fitContext(body);
    const by = (role: string) => messages.filter((message) => message.role === role);
    const images = messages.flatMap((message) => message.images ?? []).length;
    demand(images === 0 || able.includes('vision'), 'this model cannot take image input', 500);
    return {
      instruction: by('system')[0]?.content ?? '',
      tools,
      searches: false,
      said: by('user').map(({ content }) => content),
      results: by('tool').map(({ content }) => content),
      images,
      replayed: by('assistant'),
    };
  },

  reply({ thoughts, text, calls, finish }, { body: { model } }) {
    const tool_calls = calls?.map(({ name, args = {} }, index) => ({
      id: token('call_'),
      function: { index, name, arguments: args },
    }));
    const deltas = [
      ...words(thoughts).map((thinking) => ({ thinking })),
      ...words(text).map((content) => ({ content })),
      ...(tool_calls ?? []).map((call) => ({ tool_calls: [call] })),
    ];
    const empty = { role: 'assistant', content: '' };
    const done_reason = doneReasons[finish] ?? 'stop';
    return {
      events: deltas.map((delta) => line({ model, message: { ...empty, ...delta }, done: false })),
      ending: [line({ model, message: empty, done: true, done_reason })],
      message: { ...empty, content: text ?? '', thinking: thoughts, tool_calls },
    };
  },
};
