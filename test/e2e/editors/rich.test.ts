import { beforeAll, describe, expect, test } from 'vitest';
import { mountAlone, pressUndo, richEditors, serveEditors, typeOver } from '../../fixtures/editors';
import { useRig } from '../../harness';

const rig = useRig();
let site;

beforeAll(async () => {
  site = await serveEditors(rig);
}, 400_000);

let shared;

beforeAll(async () => {
  shared = await rig.open(site.url());
});

const open = (name, html) => mountAlone(shared, name, html);

const fox = '<p>The quick <strong>brown</strong> fox.</p>';
const notes = `<h2>Notes</h2><p>See <a href="https://example.com/">the docs</a> and <em>this</em> too.</p><ul><li>One</li><li>Two</li></ul>${fox}`;

describe.each(Object.keys(richEditors))('%s', (name) => {
  test('replacing one word changes only that word, and one Ctrl+Z restores it', async () => {
    const { tab, editor } = await open(name, fox);
    const before = await editor.state();
    await tab.run('edit_text', { find: 'brown', replace: 'red' });
    expect(await editor.state()).toBe(before.replace('brown', 'red'));
    await editor.probe('focus');
    await pressUndo(tab.page);
    await expect.poll(editor.state).toBe(before);
  });

  test('reads as Markdown, and a rewrite keeps the formatting of the words that stay', async () => {
    const { tab, editor } = await open(name, notes);
    expect(await tab.run('read_text')).toContain(
      '## Notes\n\nSee [the docs](https://example.com/) and *this* too.\n\n- One\n- Two\n\nThe quick **brown** fox.',
    );
    await tab.run('edit_text', { find: 'The quick brown fox', replace: 'A slow brown dog' });
    await tab.run('edit_text', { find: 'and *this* too', replace: 'or *that* too' });
    await tab.run('edit_text', { find: 'the docs', replace: 'our manuals' });
    await tab.run('edit_text', { find: 'Two', insert: 'after', replace: '\nThree' });
    expect(await editor.content()).toBe(
      'h2: Notes\nSee <a https://example.com/>our manuals</a> or <i>that</i> too.\nli: One\nli: Two\nli: Three\nA slow <b>brown</b> dog.',
    );
  });

  test('takes formatted content without its scripts, and Undo restores the formatting', async () => {
    const { tab, editor } = await open(name, fox);
    const before = await editor.content();
    const replace = '## Plan\n\nDo *this*.<img src="/leak" onerror="document.title=1">\n\n- A\n- B';
    const calls = [await tab.call('edit_text', { insert: 'after', format: 'markdown', replace })];
    expect(calls[0].text).toContain('Left out: img');
    calls.push(
      await tab.call('edit_text', { find: 'quick', format: 'html', replace: '<em>sly</em>' }),
    );
    expect(await editor.content()).toBe(
      'The <i>sly</i> <b>brown</b> fox.\nh2: Plan\nDo <i>this</i>.\nli: A\nli: B',
    );
    expect(site.requests.map(({ url }) => url)).not.toContain('/leak');
    calls.push(await tab.call('edit_text', { find: ' brown fox', replace: '' }));
    for (const { callId } of calls.reverse()) await rig.background.undo(callId);
    expect(await editor.content()).toBe(before);
  });

  test("Undo of a change of structure keeps the person's new paragraph, but not over their words", async () => {
    const { tab, editor } = await open(name, `<p>First</p>${fox}<p>Last one</p>`);
    const joined = await tab.call('edit_text', { find: 'brown fox.\nLast', replace: 'end' });
    await typeOver(tab, 'First', 'a\nb');
    await expect.poll(editor.content).toContain('a\nb\n');
    await rig.background.undo(joined.callId);
    expect(await editor.content()).toBe('a\nb\nThe quick <b>brown</b> fox.\nLast one');

    const split = await tab.call('edit_text', { find: 'Last one', replace: 'Last\ntwo' });
    await typeOver(tab, 'two', 'six');
    await expect.poll(editor.content).toContain('six');
    await expect(rig.background.undo(split.callId)).rejects.toThrow('changed since');
    expect(await editor.content()).toContain('Last\nsix');
  });

  test.each([
    ['markdown', 'Signed **off**'],
    ['html', '<p>Signed <strong>off</strong></p>'],
    ['html', 'Signed <strong>off</strong>'],
  ])('%s added at either end is a block of its own: %s', async (format, replace) => {
    const { tab } = await open(name, '<h2>Notes</h2><blockquote>Quoted</blockquote>');
    const read = async () => (await tab.run('read_text')).replace(/^.*\n/, '');
    const before = await read();
    await tab.run('edit_text', { insert: 'after', format, replace });
    await tab.run('edit_text', { insert: 'before', format, replace });
    expect(await read()).toBe(`Signed **off**\n\n${before}\n\nSigned **off**`);
  });

  test('an empty editor takes text, and Undo empties it again', async () => {
    const { tab, editor } = await open(name, name === 'contenteditable' ? '' : '<p></p>');
    // Firefox gives an empty editor no height, unless the page does.
    await tab.page.addStyleTag({ content: '[contenteditable] { min-height: 1lh }' });
    expect(await tab.run('read_text')).toContain('empty');
    const { callId } = await tab.call('edit_text', { replace: 'Dear Ada,\nHello.' });
    expect(await editor.content()).toBe('Dear Ada,\nHello.');
    await rig.background.undo(callId);
    expect(await editor.content()).toBe('');
  });
});

test('TinyMCE with its global removed is served by the general path', async () => {
  const { tab, editor } = await mountAlone(await rig.open(site.url()), 'tinymce', fox);
  await editor.probe('removeGlobals');
  expect(await tab.run('read_text')).toContain('rich text');
  await tab.run('edit_text', { find: 'brown', replace: 'red' });
  expect(await editor.state()).toBe(fox.replace('brown', 'red'));
  await editor.probe('focus');
  await pressUndo(tab.page);
  await expect.poll(editor.state).toBe(fox);
});

test.each(['prosemirror', 'lexical'])(
  'the general path edits the model of an editor that is not recognised: %s in disguise',
  async (name) => {
    const { tab, editor } = await open(name, fox);
    await tab.page.$eval('[contenteditable]', (host) => {
      host.classList.remove('ProseMirror');
      host.removeAttribute('data-lexical-editor');
    });
    expect(await tab.run('read_text')).toContain('rich text');
    await tab.run('edit_text', { find: 'quick', replace: 'slow' });
    await expect.poll(editor.content).toBe('The slow <b>brown</b> fox.');
  },
);

test('tables, code, quotes and pictures read as Markdown, and hidden text is left out', async () => {
  const tab = await rig.open(`<div contenteditable>
    <table><tr><th>Name</th><th>Age</th></tr><tr><td>Ada</td><td>36</td></tr></table>
    <pre>if (a) {\n  b();\n}</pre><blockquote>Quoted <code>x</code></blockquote>
    <ol><li>First<ul><li>Inner</li></ul></li><li>Second</li></ol>
    <p>A <img alt="chart" width="20" height="20"> here<span style="font-size:0">secret</span>.</p></div>`);
  expect((await tab.run('read_text')).replace(/^.*\n/, '')).toBe(
    '| Name | Age |\n| --- | --- |\n| Ada | 36 |\n\n```\nif (a) {\n  b();\n}\n```\n\n> Quoted `x`\n\n1. First\n    - Inner\n2. Second\n\nA ![chart] here.',
  );
});
