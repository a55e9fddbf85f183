import { join } from 'node:path';
import { type Plugin, Visitor } from 'vite';

const DEFINERS = ['defineAction', 'definePack'];
const READ_BY_THE_BROKER = ['description', 'input'];

/**
 * For scripts that are injected into pages. The broker describes actions and validates their
 * arguments, so these scripts go without descriptions, schemas and zod.
 */
export function handlersOnly(root: string): Plugin {
  const alias = [{ find: /^zod$/, replacement: join(root, 'src/page/pack-schemas.ts') }];
  return {
    name: 'handlers-only',
    enforce: 'post',
    config: () => ({ resolve: { alias } }),
    transform(code, id) {
      if (!id.includes('/src/packs/')) return undefined;
      const cuts: { start: number; end: number }[] = [];
      new Visitor({
        CallExpression({ callee, arguments: [definition] }) {
          if (callee.type !== 'Identifier' || !DEFINERS.includes(callee.name)) return;
          for (const field of definition?.type === 'ObjectExpression'
            ? definition.properties
            : []) {
            const isCut =
              field.type === 'Property' &&
              field.key.type === 'Identifier' &&
              READ_BY_THE_BROKER.includes(field.key.name);
            if (isCut) cuts.push(field);
          }
        },
      }).visit(this.parse(code));
      const lastFirst = cuts.sort((a, b) => b.start - a.start);
      return lastFirst.reduce(
        (rest, { start, end }) => rest.slice(0, start) + rest.slice(end).replace(/^\s*,/, ''),
        code,
      );
    },
  };
}
