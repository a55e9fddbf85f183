import { beforeAll, describe, expect, test } from 'vitest';
import {
  codeEditors,
  mountAlone,
  mountEditor,
  pressUndo,
  richEditors,
  serveEditors,
  typeOver,
} from '../../fixtures/editors';
import { useRig } from '../../harness';

const rig = useRig();
let site;

beforeAll(async () => {
  site = await serveEditors(rig);
}, 400_000);

const lines = ['The quick brown fox.', 'Wave 👩‍👩‍👧 שלום עולם now', 'The last line.'];
const original = lines.join('\n');

describe.each(Object.entries({ ...codeEditors, ...richEditors }))('%s', (name, kind) => {
  const isRich = name in richEditors;
  const source = (texts) =>
    isRich ? texts.map((text) => `<p>${text}</p>`).join('') : texts.join('\n');

  let shared;

  beforeAll(async () => {
    shared = await rig.open(site.url());
    return () => shared.page.close();
  });

  async function open(options = {}) {
    await shared.page.bringToFront();
    return mountAlone(shared, name, source(lines), options);
  }

  test('reads through the library, edits its model, and Ctrl+Z takes back just that call', async () => {
    const { tab, editor } = await open();
    const read = await tab.run('read_text');
    expect(read).toContain(kind);
    expect(read).toContain(lines.join(isRich ? '\n\n' : '\n'));

    expect(await tab.run('edit_text', { find: 'last', replace: 'final' })).toContain(
      'The final line.',
    );
    const afterFirst = original.replace('last', 'final');
    expect(await editor.content()).toBe(afterFirst);
    expect(await editor.probe('changes')).toBeGreaterThan(0);

    const edits = [
      { find: 'עולם', replace: 'לכולם' },
      { find: '👩‍👩‍👧', replace: '🦊 <b>&amp;' },
      { find: 'quick', replace: 'slow' },
    ];
    await tab.run('edit_text', { edits });
    expect(await editor.content()).toBe(
      'The slow brown fox.\nWave 🦊 <b>&amp; שלום לכולם now\nThe final line.',
    );
    await editor.probe('focus');
    await pressUndo(tab.page);
    await expect.poll(editor.content).toBe(afterFirst);
  });

  test('refuses a missing or repeated passage, and then makes none of the edits', async () => {
    const { tab, editor } = await open();
    const good = { find: 'fox', replace: 'cat' };
    const missing = await tab.call('edit_text', {
      edits: [good, { find: 'the LAST line', replace: '' }],
    });
    expect(missing.status.code).toBe('NOT_FOUND');
    expect(missing.text).toContain('The last line.');
    const repeated = await tab.call('edit_text', { edits: [good, { find: 'The', replace: 'A' }] });
    expect(repeated.text).toContain('occurs 2 times');
    expect(await editor.content()).toBe(original);
    expect(await editor.probe('changes')).toBe(0);
  });

  test('inserts, appends and fills, and Undo takes each back', async () => {
    const { tab, editor } = await open();
    const calls = [
      await tab.call('edit_text', { find: 'fox', insert: 'before', replace: 'little ' }),
      await tab.call('edit_text', { insert: 'after', replace: '\nOne more.' }),
    ];
    expect(await editor.content()).toBe(`${original.replace('fox', 'little fox')}\nOne more.`);
    const [, ref] = /\[(e\d+)\]/.exec(await tab.run('read_text'));
    calls.push(await tab.call('fill', { ref, value: 'All new.\nTwice.' }));
    expect(await editor.content()).toBe('All new.\nTwice.');
    for (const { callId } of calls.reverse()) await rig.background.undo(callId);
    expect(await editor.content()).toBe(original);
  });

  test("Undo keeps the person's other changes, and refuses once they changed the same words", async () => {
    const { tab, editor } = await open();
    const kept = await tab.call('edit_text', { find: 'brown', replace: 'red' });
    const undone = await tab.call('edit_text', { find: 'Wave', replace: 'Greet' });
    await typeOver(tab, 'red', 'grey');
    await expect.poll(editor.content).toContain('grey');
    await typeOver(tab, 'last', 'very end');
    await expect.poll(editor.content).toContain('very end');
    await rig.background.undo(undone.callId);
    const expected = original.replace('brown', 'grey').replace('last', 'very end');
    expect(await editor.content()).toBe(expected);
    await expect(rig.background.undo(kept.callId)).rejects.toThrow('changed since');
    expect(await editor.content()).toBe(expected);
  });

  test('in a frame with two instances, asks which, and edits the selection of just one', async () => {
    const tab = await rig.open(site.url('/framed'));
    const frame = await (await tab.page.$('iframe')).contentFrame();
    const first = await mountEditor(frame, name, source(lines));
    const second = await mountEditor(frame, name, source(['Another brown fox.']));
    const outline = await tab.run('read_page');
    const refs = [...outline.matchAll(/\[(e\d+)\] (?:(?:code )?editor|textbox)/g)];
    expect(refs, outline).toHaveLength(2);
    expect((await tab.call('edit_text', { find: 'fox', replace: 'cat' })).text).toMatch(
      /(2|several) editors/,
    );

    await tab.run('edit_text', { ref: refs[1][1], find: 'fox', replace: 'cat' });
    await tab.run('select_text', { ref: refs[0][1], text: 'quick brown' });
    expect(await tab.run('get_selection')).toMatchObject({ before: 'The ', editable: true });
    await tab.run('replace_selection', { text: 'lazy' });
    expect(await first.content()).toBe(original.replace('quick brown', 'lazy'));
    expect(await second.content()).toBe('Another brown cat.');
  });

  test('a read-only editor is read, and refuses an edit', async () => {
    const { tab, editor } = await open({ readOnly: true });
    expect(await tab.run('read_text')).toMatch(/read-only[\s\S]*The last line/);
    expect((await tab.call('edit_text', { find: 'fox', replace: 'cat' })).text).toContain(
      'read-only',
    );
    expect(await editor.content()).toBe(original);
  });
});
