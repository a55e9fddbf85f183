import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { codeEditors, mountEditor, richEditors, serveEditors } from '../../fixtures/editors';
import { useRig } from '../../harness';

const rig = useRig();
let site;

beforeAll(async () => {
  site = await serveEditors(rig);
}, 400_000);

const html =
  '<h2>Alpha beta</h2><p>Gamma <strong>delta epsilon</strong> zeta 🦊 <em>eta</em></p><ul><li>Theta iota</li><li>שלום kappa</li></ul><p>See <a href="https://example.com/">lambda mu</a> nu.</p>';
const code = 'function alpha(beta) {\n  if (beta) {\n\treturn "🦊 שלום";\n  }\n\n  gamma();\n}\n';

const words = fc.constantFrom('red', 'green sky', '🎉', 'עולם', '<i>', '&amp;', '$&', '{');
const edit = fc.record({
  start: fc.nat(200),
  length: fc.integer({ min: 1, max: 6 }),
  replace: fc
    .array(words, { maxLength: 3 })
    .chain((parts) => fc.constantFrom(' ', '\n').map((joint) => parts.join(joint))),
});

/** A passage of whole words, which may run over formatting and from one line into the next. */
function passageOf(text, { start, length }) {
  const all = [...text.matchAll(/\S+/g)];
  const chosen = all.slice(start % all.length).slice(0, length);
  return text.slice(chosen[0]?.index, chosen.at(-1)?.index + chosen.at(-1)?.[0].length);
}

const plain = (content) => content.replace(/^(h2|li): ?|<\/?[abi]( \S+?)?>/gm, '');
const compact = (text) => text.replace(/\s|<\/?i>/g, '');

test.each(Object.keys({ ...codeEditors, ...richEditors }))(
  'random edits followed by Undo restore the document in %s',
  async (name) => {
    const isRich = name in richEditors;
    const tab = await rig.open(site.url());
    const editor = await mountEditor(tab.page, name, isRich ? html : code);
    const original = await editor.content();
    const text = async () => (isRich ? plain(await editor.content()) : editor.content());
    let made = 0;
    const property = fc.asyncProperty(
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      async (edits) => {
        const history = [];
        for (const { replace, ...place } of edits) {
          const [before, old] = [await editor.content(), await text()];
          const find = passageOf(old, place);
          const { callId, status, text: answer } = await tab.call('edit_text', { find, replace });
          if (status) {
            expect(answer).toMatch(/occurs|not in the text|taken back/);
            expect(await editor.content()).toBe(before);
            continue;
          }
          const expected = old.replace(find, () => replace);
          if (isRich) expect(compact(await text()), answer).toBe(compact(expected));
          else expect(await text()).toBe(expected);
          if (find !== replace) history.push({ callId, before, find, replace });
        }
        made += history.length;
        for (const { callId, before, ...what } of history.reverse()) {
          await rig.background.undo(callId);
          expect(await editor.content(), JSON.stringify(what)).toBe(before);
        }
        expect(await editor.content()).toBe(original);
      },
    );
    // A failed run leaves the editor changed, so shrinking would report other faults than the first.
    await fc.assert(property, {
      seed: 20270102,
      numRuns: Number(process.env.PROPERTY_RUNS ?? 6),
      endOnFailure: true,
    });
    expect(made).toBeGreaterThan(5);
  },
);
