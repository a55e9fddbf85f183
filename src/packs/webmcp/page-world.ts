import { type Schema, Validator } from '@cfworker/json-schema';
import { z } from 'zod';
import type { DocumentContext } from '../../action/context';
import { type Action, defineAction, definePack } from '../../action/define';
import type { JsonObject } from '../../action/json';
import { Refusal } from '../../action/status';
import { SERVED_PREFIX } from '../../action/wire';
import { hostInPageWorld } from '../../page/pack-in-page-world';
import { formTools } from './forms';
import { registeredTools } from './registered';
import type { SiteTool } from './site-tool';

const FAULTS_SHOWN = 5;

/** The browser does not check a tool's input. It happens here, where a slow pattern stalls only its own page. */
function check(schema: JsonObject, input: JsonObject): void {
  const plain: Schema = JSON.parse(JSON.stringify(schema));
  const { errors } = new Validator(plain, '2020-12', false).validate(input);
  const causes = errors
    .filter(({ keyword }) => !/^(properties|items|\$ref|allOf)$/.test(keyword))
    .map(({ instanceLocation, error }) => `${instanceLocation.slice(2) || 'arguments'}: ${error}`);
  if (errors.length > 0)
    throw new Refusal('INVALID_ARGUMENT', causes.slice(0, FAULTS_SHOWN).join(' '));
}

/** A write, whatever the tool claims, so that its input is checked before the person is asked. */
function actionOf(tool: SiteTool): Action<DocumentContext> {
  return {
    name: tool.name,
    description: tool.description,
    effect: 'write',
    input: z.object({}),
    async prepare(input) {
      const current = (await siteTools()).find(({ name }) => name === tool.name);
      if (!current) throw new Refusal('NOT_FOUND', `The page no longer has the tool ${tool.name}.`);
      check(current.inputSchema, input as JsonObject);
      return current.prepare(input as JsonObject);
    },
  };
}

/** Forms first: where the browser also lists a form, ours is the one that every browser has. */
async function siteTools(): Promise<SiteTool[]> {
  return [...formTools(), ...(await registeredTools())];
}

const served = {
  name: `${SERVED_PREFIX}WebMCP tools`,
  description: 'The tools and forms that this site offers to models.',
  actions: [] as Action<DocumentContext>[],
};
let isHosted = false;

export const listTools = defineAction({
  name: 'list_tools',
  description: "Serves the site's tools as a pack, and describes it.",
  effect: 'read',
  input: z.object({}),
  async run() {
    const tools = await siteTools();
    served.actions = tools.map(actionOf);
    if (!isHosted) hostInPageWorld(served);
    isHosted = true;
    const actions = tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      effect: 'write',
      inputSchema: { type: 'object', ...inputSchema },
    }));
    return { ...served, actions };
  },
});

export default definePack({
  name: 'webmcp',
  description: "The site's own tools.",
  actions: [],
  unlisted: [listTools],
});
