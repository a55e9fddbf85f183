import { readFileSync, writeFileSync } from 'node:fs';
import { Validator } from '@cfworker/json-schema';
import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod';
import { packFileSchema } from '../../../src/pack-files/format';
import { firstPack } from '../../fixtures/first-pack';

const path = new URL('../../../docs/pack.schema.json', import.meta.url);
const published = () => JSON.parse(readFileSync(path, 'utf8'));

test('docs/pack.schema.json is current', () => {
  const schema = {
    ...toJSONSchema(packFileSchema, { io: 'input' }),
    title: 'Siterig pack file',
    // VS Code reads these two.
    allowComments: true,
    allowTrailingCommas: true,
  };
  if (process.env.SITERIG_WRITE_SCHEMA) writeFileSync(path, JSON.stringify(schema, null, 2));
  expect(published(), 'Run this with SITERIG_WRITE_SCHEMA=1, then format the file').toEqual(schema);
});

test("the published schema takes the guide's example, and no misspelt step", () => {
  const isValid = (text) => new Validator(published(), '2020-12').validate(JSON.parse(text)).valid;
  expect(isValid(firstPack.text)).toBe(true);
  expect(isValid(firstPack.text.replace('"expect"', '"except"'))).toBe(false);
});
