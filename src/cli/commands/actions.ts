import type { ActionDescription } from '../../action/description';
import { Refusal } from '../../action/status';
import { parseFlags } from '../flags';
import { log, print } from '../output';
import { connectShell, shellFlags } from '../shell-client';

function summary({ name, effect, description, inputSchema }: ActionDescription): string {
  const { properties = {}, required = [] } = inputSchema;
  const inputs = Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`));
  return `${name} {${inputs.join(', ')}} (${effect})\n    ${description}`;
}

export async function run(words: string[]): Promise<void> {
  const { values, positionals } = parseFlags(words, shellFlags, 1);
  const [name] = positionals;
  const catalog = await (await connectShell(values)).request('catalog', {});
  if (name) {
    const action = catalog.actions.find((candidate) => candidate.name === name);
    if (!action) throw new Refusal('NOT_FOUND', `No action called ${name} is live here.`);
    const schema = JSON.stringify(action.inputSchema, null, 2);
    print(values.json ? JSON.stringify(action) : `${summary(action)}\n${schema}`);
    return;
  }
  log(
    catalog.tab ? `On ${catalog.tab.url}` : 'The current tab is not on a site that is turned on.',
  );
  print(values.json ? JSON.stringify(catalog) : catalog.actions.map(summary).join('\n'));
}
