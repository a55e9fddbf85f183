import type {
  JSONValue,
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3FinishReason,
  LanguageModelV3ReasoningPart,
  LanguageModelV3StreamPart,
  LanguageModelV3TextPart,
} from '@ai-sdk/provider';
import { secureJsonParse } from '@ai-sdk/provider-utils';
import { isJsonObject, type Json } from '../../action/json';
import type { TurnOutput } from '../backend';
import { ModelError, type Reply, type ToolCall } from '../loop/model';
import type { Endpoint } from './endpoint';
import type { SdkContent, SdkNative } from './sdk-prompt';

type Part<Type extends string> = Extract<LanguageModelV3StreamPart, { type: Type }>;

type Prose = LanguageModelV3TextPart | LanguageModelV3ReasoningPart;

type Request = {
  model: LanguageModelV3;
  options: LanguageModelV3CallOptions;
  endpoint: Endpoint;
  output: TurnOutput;
  /** Sees every part of the stream, for what is particular to one vendor. */
  onPart?(part: LanguageModelV3StreamPart): void;
};

/**
 * One request through an AI SDK provider. Calling `doStream` directly skips the SDK's own loop,
 * which validates and copies the whole history on every round.
 */
export async function streamReply(request: Request): Promise<Reply & { native: SdkNative }> {
  const { model, options, endpoint, output, onPart } = request;
  const draft = new Draft(output);
  let end: Part<'finish'> | undefined;
  try {
    const reader = (await model.doStream(options)).stream.getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const part = next.value;
      onPart?.(part);
      if (part.type === 'finish') end = part;
      else if (part.type !== 'error') draft.take(part);
      else {
        await reader.cancel();
        throw endpoint.brokenStream(saidIn(part.error));
      }
    }
  } catch (error) {
    throw error instanceof ModelError ? error : endpoint.brokenStream(saidIn(error));
  }
  if (!end?.finishReason.raw) throw endpoint.brokenStream();

  // Claude refuses to be sent the empty text blocks that it sometimes produces.
  const content = draft.content.filter((part) => part.type !== 'text' || part.text !== '');
  return {
    calls: draft.calls,
    native: { content },
    spoke: content.some((part) => part.type === 'text' && part.text.trim() !== ''),
    finish: finishOf(end.finishReason),
    reason: end.finishReason.raw,
    tokens: { input: end.usage.inputTokens.total, output: end.usage.outputTokens.total },
  };
}

/** The SDK's own errors about unreadable data quote it at length, and mean nothing to a person. */
function saidIn(error: unknown): string | undefined {
  const { name = '', message } = (error ?? {}) as Partial<Error>;
  return /JSONParse|TypeValidation|InvalidResponseData/.test(name) ? undefined : message;
}

function finishOf({ unified, raw }: LanguageModelV3FinishReason): Reply['finish'] {
  if (raw === 'pause_turn') return 'paused';
  if (raw === 'MALFORMED_FUNCTION_CALL') return 'malformed-call';
  if (unified === 'stop' || unified === 'tool-calls') return 'complete';
  if (unified === 'length') return 'too-long';
  return unified === 'content-filter' ? 'blocked' : 'odd';
}

function parseArguments(text: string): unknown {
  try {
    return secureJsonParse(text.trim() || '{}');
  } catch {
    return text;
  }
}

/** Builds the message to replay from the parts of a stream, and reports them as they come. */
class Draft {
  readonly content: SdkContent = [];
  readonly calls: ToolCall[] = [];
  private readonly prose = new Map<string, Prose>();

  constructor(private readonly output: TurnOutput) {}

  take(part: LanguageModelV3StreamPart): void {
    switch (part.type) {
      case 'text-start':
      case 'reasoning-start': {
        const prose: Prose = { type: part.type === 'text-start' ? 'text' : 'reasoning', text: '' };
        this.prose.set(part.id, prose);
        this.content.push(prose);
        this.extend(part);
        break;
      }
      case 'text-delta':
      case 'reasoning-delta':
      case 'text-end':
      case 'reasoning-end':
        this.extend(part);
        break;
      case 'tool-call':
        this.takeCall(part);
        break;
      case 'tool-result':
        this.takeServerResult(part);
        break;
      case 'source':
        if (part.sourceType === 'url') {
          this.output.cite({ url: part.url, title: part.title ?? part.url });
        }
    }
  }

  private extend(part: Part<`${'text' | 'reasoning'}-${'start' | 'delta' | 'end'}`>): void {
    const prose = this.prose.get(part.id);
    if (!prose) return;
    // Signatures and citations arrive as metadata, and go back as options.
    if (part.providerMetadata) prose.providerOptions = part.providerMetadata;
    if (!('delta' in part)) return;
    prose.text += part.delta;
    this.output.write(prose.type === 'text' ? 'text' : 'thoughts', part.delta);
  }

  private takeCall(part: Part<'tool-call'>): void {
    const { toolCallId, toolName, providerExecuted, providerMetadata } = part;
    const args = parseArguments(part.input);
    // A server refuses a history that holds arguments which are not an object, even its own.
    const input = isJsonObject(args) ? args : {};
    this.content.push({
      type: 'tool-call',
      toolCallId,
      toolName,
      input,
      providerExecuted,
      providerOptions: providerMetadata,
    });
    if (!providerExecuted) {
      this.calls.push({ id: toolCallId, name: toolName, args });
      return;
    }
    this.output.note(`Server-side call: ${nameOf(part)}`, { id: toolCallId, input });
    for (const query of [input.query, input.queries].flat()) {
      if (typeof query === 'string') this.output.searched(query);
    }
  }

  private takeServerResult(part: Part<'tool-result'>): void {
    const { toolCallId, toolName, result, isError, providerMetadata } = part;
    this.content.push({
      type: 'tool-result',
      toolCallId,
      toolName,
      output: { type: isError ? 'error-json' : 'json', value: result },
      providerOptions: providerMetadata,
    });
    this.output.note(`Server-side result: ${nameOf(part)}`, {
      id: toolCallId,
      result: readable(result),
    });
  }
}

function nameOf({ toolName }: { toolName: string }): string {
  return toolName.replace(/^server:/, '');
}

/** Claude's results carry each page in a form that only Claude can read. */
function readable(result: JSONValue): Json {
  return JSON.parse(
    JSON.stringify(result, (key, value) => (key === 'encryptedContent' ? undefined : value)),
  );
}
