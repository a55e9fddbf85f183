/** The ref of the first control whose words, which follow its ref, match. */
export function refIn(text, words) {
  const found = text
    .split(/(?=\[e\d+\])/)
    .find((part) => /^\[e\d+\]/.test(part) && part.split('\n')[0].match(words));
  if (!found) throw new Error(`Nothing like ${words} has a ref in:\n${text}`);
  return /e\d+/.exec(found)[0];
}

/** An outline as it reads whatever numbers its refs got, without its first line. */
export function plain(text) {
  return text.replace(/\[e\d+\]/g, '[e]').replace(/^.*http:\S+\n/, '');
}

/** Every part of a result, following its cursors. */
export async function allParts(tab, name = 'read_page', args = {}) {
  const parts = [];
  let cursor = '';
  do {
    const result = await tab.call(name, cursor ? { cursor } : args);
    if (result.status) throw new Error(result.text);
    parts.push(result.value);
    cursor = result.cursor;
  } while (cursor);
  return parts;
}

export function repeat(count, html) {
  return Array.from({ length: count }, (_, index) => html(index + 1)).join('');
}
