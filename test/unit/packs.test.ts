import { describe, expect, test, vi } from 'vitest';
import { describeAction } from '../../src/action/description';

vi.mock('webextension-polyfill', () => ({ default: {} }));

const packs = Object.entries(
  import.meta.glob('../../src/packs/*/{background,frame,page-world}.ts', {
    eager: true,
    import: 'default',
  }),
);

function undescribed({ properties = {} }) {
  return Object.entries(properties).flatMap(([name, { description }]) => (description ? [] : name));
}

describe.for(packs)('%s', ([path, pack]) => {
  test("has its folder's name, and runs where its file says", () => {
    expect(path).toContain(`/${pack.name}/${pack.runsIn ?? 'page-world'}.ts`);
    expect(pack.description).not.toBe('');
  });

  test('gives each action a name that every provider takes, and describes every argument', () => {
    for (const { name, description, inputSchema } of pack.actions.map(describeAction)) {
      expect(name).toMatch(/^[a-z][a-z_]{1,40}$/);
      expect(description).not.toBe('');
      expect(undescribed(inputSchema), name).toEqual([]);
    }
  });
});

test('no two packs offer the same name', () => {
  const names = packs.flatMap(([, { actions }]) => actions.map(({ name }) => name));
  expect(names).toEqual([...new Set(names)]);
});
