import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './outputs';

/** `npm run new-pack -- NAME` writes a working pack and its test, to be changed into the real one. */

function filesOf(name: string): Record<string, string> {
  const prefix = name.replaceAll('-', '_');
  return {
    [`src/packs/${name}/when.ts`]: `/** Asked on every page, each time the actions are listed, so it must stay small and quick. */
export default function applies(): boolean {
  return !!document.head?.querySelector('meta[name="generator"][content="${name}"]');
}
`,
    [`src/packs/${name}/page-world.ts`]: `import { z } from 'zod';
import { defineAction, definePack } from '../../action/define';
import { Refusal } from '../../action/status';

const readTitle = defineAction({
  name: '${prefix}_read_title',
  description: "Read the page's title.",
  effect: 'read',
  input: z.object({}),
  run: () => document.title,
});

const setTitle = defineAction({
  name: '${prefix}_set_title',
  description: "Change the page's title.",
  effect: 'write',
  input: z.object({ title: z.string().min(1).describe('The new title.') }),
  prepare({ title }) {
    const before = document.title;
    return {
      summary: "Change the page's title",
      diff: { before, after: title },
      undoable: true,
      commit({ onUndo }) {
        document.title = title;
        const after = document.title;
        onUndo(() => {
          if (document.title !== after) throw new Refusal('FAILED_PRECONDITION', 'It has changed.');
          document.title = before;
        });
        return after;
      },
    };
  },
});

export default definePack({
  name: '${name}',
  description: "Read and change the page's title.",
  actions: [readTitle, setTitle],
});
`,
    [`test/e2e/packs/${name}.test.ts`]: `import { expect, test } from 'vitest';
import { useRig } from '../../harness';

const rig = useRig();
const APP = '<meta name="generator" content="${name}"><title>Old</title>';

test('the title is read, changed and put back', async () => {
  const tab = await rig.open(APP);
  expect(await tab.run('${prefix}_read_title')).toBe('Old');
  const { callId } = await tab.call('${prefix}_set_title', { title: 'New' });
  expect(await tab.page.title()).toBe('New');
  await rig.background.undo(callId);
  expect(await tab.page.title()).toBe('Old');
});

test('the pack is not offered on another page', async () => {
  const tab = await rig.open('<title>Other</title>');
  expect((await tab.call('${prefix}_read_title')).status.code).toBe('NOT_FOUND');
});
`,
  };
}

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

const [name = '', extra] = process.argv.slice(2);
if (extra !== undefined || !/^(?=.{2,20}$)[a-z]+(-[a-z]+)*$/.test(name)) {
  fail('Usage: npm run new-pack -- NAME\nNAME is 2 to 20 small letters and hyphens, as in my-app.');
}
const files = filesOf(name);
const taken = [`src/packs/${name}`, ...Object.keys(files)].find((path) =>
  existsSync(join(root, path)),
);
if (taken) fail(`${taken} already exists. Nothing was written.`);

for (const [path, content] of Object.entries(files)) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
  console.log(`Wrote ${path}`);
}
console.log(`Test it with: npx vitest run --project chromium test/e2e/packs/${name}.test.ts`);
