import type { ActionDescription, InputSchema } from '../../action/description';
import { isJsonObject, type JsonObject } from '../../action/json';
import { Refusal } from '../../action/status';
import { valueIn } from './wire/chunks';
import type { Chunk } from './wire/messages';
import { DOCUMENT_FORMAT, INTERACT } from './wire/reserved';

const RESULT_PORT = 'siterig_result';
/** The providers behind a backend take no longer name. */
const NAME_LENGTH = 64;

/** Gives each thing a name that A11 and the providers accept, and that is not taken. */
function byWireName<Thing>(things: [string, Thing][], taken: string[]): Map<string, Thing> {
  const named = new Map<string, Thing>();
  for (const [name, thing] of things) {
    const stem = name
      .replace(/[^\w-]|-$/g, '_')
      .replace(/^(?=__|[\d-]|$)/, 'x')
      .slice(0, NAME_LENGTH - 4)
      .replace(/-$/, '_');
    let wireName = stem;
    for (let count = 2; named.has(wireName) || taken.includes(wireName); count++) {
      wireName = `${stem}_${count}`;
    }
    named.set(wireName, thing);
  }
  return named;
}

type Argument = { name: string; schema: JsonObject; streams: boolean };

function argumentsOf({ properties }: InputSchema): Map<string, Argument> {
  const entries = Object.entries(properties).map(([name, schema]): [string, Argument] => [
    name,
    { name, schema, streams: schema.type === 'array' && !schema.prefixItems },
  ]);
  return byWireName(entries, [RESULT_PORT]);
}

function portOf(name: string, argument: Argument, whole: InputSchema): JsonObject {
  const { description, ...schema } = argument.schema;
  const items = isJsonObject(schema.items) ? schema.items : {};
  const value = argument.streams ? items : schema;
  const refers = JSON.stringify(value).includes('"$ref"');
  return {
    name,
    description,
    // On any port but a text one, the backend parses a string that looks like JSON.
    type: value.type === 'object' || value.type === 'array' ? 'application/json' : 'text/plain',
    unary: !argument.streams,
    required: whole.required?.includes(argument.name) ?? false,
    json_schema: refers ? { ...value, $defs: whole.$defs } : value,
  };
}

type Entry = { action: ActionDescription; ports: Map<string, Argument> };

/** The actions of one turn, as an A11 backend sees them. */
export class Registry {
  private readonly entries: Map<string, Entry>;

  /**
   * An action never takes the name of one of the backend's own. It would replace that tool, or, if
   * the backend could not read it, allow that tool: and a page chooses its actions' names.
   */
  constructor(actions: ActionDescription[], backendNames: string[]) {
    this.entries = byWireName(
      actions.map((action) => [action.name, { action, ports: argumentsOf(action.inputSchema) }]),
      [INTERACT, ...backendNames],
    );
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  get document(): JsonObject {
    const actions = [...this.entries].map(([name, { action, ports }]) => ({
      name,
      description: action.description,
      runnable: true,
      inputs: [...ports].map(([port, argument]) => portOf(port, argument, action.inputSchema)),
      outputs: [{ name: RESULT_PORT, type: 'text/plain', unary: false, required: true }],
      // The port is the whole result, not a field of it.
      output_to_json_field: { [RESULT_PORT]: '$' },
    }));
    return { format: DOCUMENT_FORMAT, actions };
  }

  /** A call in the broker's terms. What was never offered passes as it is, for the broker to judge. */
  read(wireName: string, inputs: Map<string, Chunk[]>): { name: string; args: unknown } {
    const entry = this.entries.get(wireName);
    const args = [...inputs].map(([port, chunks]) => {
      const argument = entry?.ports.get(port);
      const values = chunks.map((chunk) => argumentIn(chunk, port));
      const single = !argument?.streams && values.length === 1;
      return [argument?.name ?? port, single ? values[0] : values];
    });
    return { name: entry?.action.name ?? wireName, args: Object.fromEntries(args) };
  }
}

function argumentIn(chunk: Chunk, port: string): unknown {
  try {
    return valueIn(chunk);
  } catch {
    throw new Refusal('INVALID_ARGUMENT', `${port} is neither text nor JSON.`);
  }
}
