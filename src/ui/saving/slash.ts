import type { InputSchema } from '../../action/description';

/** `/name`, and whatever follows it. A path such as `/etc/hosts` is a message. */
export function slashIn(text: string): { name: string; rest: string } | undefined {
  const [, name, rest = ''] = /^\/([\w.-]*)(?:\s+(.*))?$/s.exec(text) ?? [];
  return name === undefined ? undefined : { name, rest: rest.trim() };
}

const PAIR = /([\w.-]+)=(?:"([^"]*)"|([^\s"]*))(?:\s+|$)/gy;

/** `a=1 b="two words"`, or the bare text of an action's one argument. */
export function entriesIn(rest: string, { properties, required }: InputSchema): FormData {
  const entries = new FormData();
  const names = Object.keys(properties);
  const pairs = [...rest.matchAll(PAIR)];
  const isNamed = names.some((name) => rest.startsWith(`${name}=`));
  const [only, second] = required?.length ? required : names;
  if (rest && !isNamed && only && !second) entries.set(only, rest);
  else if (pairs.map(([pair]) => pair).join('') !== rest)
    throw new Error('Write arguments as name="value", or leave them out to get a form.');
  else {
    for (const [, name = '', quoted, bare = ''] of pairs) {
      if (!names.includes(name))
        throw new Error(`There is no argument ${name}. Known: ${names.join(', ') || 'none'}.`);
      entries.set(name, quoted ?? bare);
    }
  }
  return entries;
}
