import { z } from 'zod';
import { defineAction } from '../../action/define';
import { type Operation, operationArgument, operationsOf, resolveOperation } from './operations';
import { mediaTypeOf, schemaOf, shapeOf } from './shape';
import { findSystem, type Parameter, type Payload } from './system';

function line(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

function headOf({ label, summary, deprecated }: Operation): string {
  return line(label, summary, deprecated && '(deprecated)');
}

function parameterLine(parameter: Parameter): string {
  const schema = schemaOf(parameter) ?? parameter;
  return line(
    `${parameter.name}${parameter.required ? '' : '?'} (${parameter.in}): ${shapeOf(schema)}`,
    schema.default !== undefined && `= ${JSON.stringify(schema.default)}`,
    parameter.description,
  );
}

function payloadLine(name: string, payload: Payload): string {
  const schema = schemaOf(payload);
  return line(`${name}:`, schema && shapeOf(schema), payload.description);
}

async function describe(wanted: string): Promise<string> {
  const { operation } = await resolveOperation(findSystem(), wanted);
  const { description, parameters = [], requestBody: body, responses = {} } = operation;
  return [
    headOf(operation),
    description,
    ...parameters.map(parameterLine),
    body && payloadLine(`body${body.required ? '' : '?'} (${mediaTypeOf(body)})`, body),
    ...Object.entries(responses).map(([status, response]) => payloadLine(status, response)),
  ]
    .filter(Boolean)
    .join('\n');
}

export const apiList = defineAction({
  name: 'api_list',
  description: "List this API's operations. A single match is described in full.",
  effect: 'read',
  input: z.object({ query: z.string().optional().describe('Only those with all these words.') }),
  async run({ query = '' }) {
    const spec = findSystem().specSelectors.specJson().toJS();
    const words = query.toLowerCase().split(/\s+/);
    const all = operationsOf(spec);
    const matching = all.filter(({ label, summary, operationId, tags = [] }) => {
      const text = line(label, summary, operationId, ...tags).toLowerCase();
      return words.every((word) => text.includes(word));
    });
    const head = `${line(spec.info?.title, spec.info?.version)}: ${matching.length} of ${all.length}`;
    const [only, second] = matching;
    if (only && !second) return `${head}\n${await describe(only.label)}`;
    return [head, ...matching.map(headOf)].join('\n');
  },
});

export const apiDescribe = defineAction({
  name: 'api_describe',
  description: "Show an operation's parameters, body and responses.",
  effect: 'read',
  input: z.object({ operation: operationArgument }),
  run: ({ operation }) => describe(operation),
});
