import { z } from 'zod';
import type { Json } from '../../action/json';
import { tidy, visibleText } from '../../page/names';
import { isSecret } from '../../page/secrets';
import { isVisible } from '../../page/visibility';
import { select } from './target';

const fieldSchema = z.union([
  z
    .string()
    .describe("A selector within the record, whose text is taken. Empty: the record's own."),
  z.strictObject({
    selector: z.string().default(''),
    attribute: z.string().describe('Taken in place of the text. "value" and "checked" are live.'),
  }),
]);

export const fieldsSchema = z.record(z.string(), fieldSchema);

function attributeOf(element: Element, attribute: string): Json {
  if (attribute.toLowerCase() === 'value' && isSecret(element)) return null;
  const isLive = /^(value|checked|href|src)$/.test(attribute) && attribute in element;
  const live: unknown = isLive ? Reflect.get(element, attribute) : undefined;
  return typeof live === 'string' || typeof live === 'boolean'
    ? live
    : element.getAttribute(attribute);
}

function fieldOf(record: Element, field: z.output<typeof fieldSchema>): Json {
  const selector = typeof field === 'string' ? field : field.selector;
  const [element] = selector ? select(selector, record) : [record];
  if (!element) return null;
  return typeof field === 'string'
    ? tidy(visibleText(element))
    : attributeOf(element, field.attribute);
}

export const recordsSchema = z.object({ selector: z.string(), fields: fieldsSchema.optional() });

export function takeRecords({ selector, fields }: z.output<typeof recordsSchema>): Json {
  // Tokens and addresses sit in elements that are never shown, and only an attribute reads them.
  const holdsData = (element: Element): boolean => element.matches('meta, link, [type=hidden]');
  return select(selector)
    .filter((element) => holdsData(element) || isVisible(element))
    .map((record) =>
      fields
        ? Object.fromEntries(
            Object.entries(fields).map(([name, field]) => [name, fieldOf(record, field)]),
          )
        : fieldOf(record, ''),
    );
}
