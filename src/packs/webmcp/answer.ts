import { isJsonObject, type Json } from '../../action/json';
import { Refusal } from '../../action/status';

/** Many tools answer as an MCP server would, with their text inside an envelope. */
export function unwrapAnswer(answer: Json): Json {
  if (!isJsonObject(answer) || !Array.isArray(answer.content)) return answer;
  const parts: Json[] = answer.content;
  const texts = parts.flatMap((part) =>
    isJsonObject(part) && typeof part.text === 'string' ? part.text : [],
  );
  if (answer.isError)
    throw new Refusal('FAILED_PRECONDITION', texts.join('\n') || 'The tool failed.');
  return texts.length === parts.length && texts.length > 0 ? texts.join('\n') : answer;
}
