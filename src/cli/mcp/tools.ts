import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import type { ActionDescription } from '../../action/description';
import type { Status } from '../../action/status';
import type { CallResult } from '../../broker/contract';

const MOST_FILES_NAMED = 30;

/** A model can learn in no other way which files it may upload. */
function filesNote(names: string[]): string {
  if (names.length === 0) return '';
  const more =
    names.length > MOST_FILES_NAMED ? ` and ${names.length - MOST_FILES_NAMED} more` : '';
  return ` Files: ${JSON.stringify(names.slice(0, MOST_FILES_NAMED))}${more}.`;
}

export function toTool(action: ActionDescription, fileNames: string[]): Tool {
  const { name, description, effect, inputSchema } = action;
  return {
    name,
    description: name === 'upload' ? description + filesNote(fileNames) : description,
    inputSchema: inputSchema as Tool['inputSchema'],
    // The protocol's other hints default to destructive, not idempotent and open-world.
    annotations: { readOnlyHint: effect === 'read' },
  };
}

export function toToolError(
  status: Status,
  text = `${status.code}: ${status.message}`,
): CallToolResult {
  return { isError: true, content: [{ type: 'text', text }], _meta: { status: status.code } };
}

export function toToolResult({ text, status, images }: CallResult): CallToolResult {
  if (status) return toToolError(status, text);
  const pictures = images.map(({ mediaType, data }) => ({
    type: 'image' as const,
    mimeType: mediaType,
    data,
  }));
  return { content: [{ type: 'text', text }, ...pictures] };
}
