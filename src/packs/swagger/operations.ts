import { z } from 'zod';
import { Refusal } from '../../action/status';
import { type Details, definitionUrl, type Spec, type System } from './system';

export type Operation = Details & {
  method: string;
  path: string;
  /** Such as "GET /pets/{id}". */
  label: string;
};

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace'];

export const operationArgument = z.string().describe('Such as "GET /pets/{id}", or its id.');

export function operationsOf({ paths }: Spec): Operation[] {
  return Object.entries(paths ?? {}).flatMap(([path, item]) =>
    Object.entries(item ?? {})
      .filter(([method]) => METHODS.includes(method))
      .map(([method, details]) => ({
        ...details,
        method,
        path,
        label: `${method.toUpperCase()} ${path}`,
      })),
  );
}

/** An operation with its references resolved, and the definition that holds it so. */
export async function resolveOperation(
  system: System,
  wanted: string,
): Promise<{ operation: Operation; spec: Spec }> {
  const written = system.specSelectors.specJson().toJS();
  const label = wanted.trim().replace(/^\w+(?= )/, (method) => method.toUpperCase());
  const [found, rival] = operationsOf(written).filter(
    (operation) => operation.label === label || operation.operationId === wanted,
  );
  if (!found) throw new Refusal('NOT_FOUND', `There is no operation "${wanted}". See api_list.`);
  if (rival) {
    throw new Refusal('INVALID_ARGUMENT', `${found.label} and ${rival.label} share that id.`);
  }
  const { spec } = await system.fn.resolveSubtree(written, ['paths', found.path], {
    baseDoc: definitionUrl(system),
    returnEntireTree: true,
    requestInterceptor: system.getConfigs().requestInterceptor,
  });
  return { operation: { ...found, ...spec.paths?.[found.path]?.[found.method] }, spec };
}
