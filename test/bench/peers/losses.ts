/**
 * What an outline lacks. Nothing of Siterig's decides it: the controls are those that Playwright MCP
 * lists, the texts are the page's own, and whether a person can get at one is a hit test in the page.
 */
const controlLine =
  /^\s*- '?(link|button|checkbox|radio|switch|tab|textbox|searchbox|combobox|listbox|slider|spinbutton|menuitem\w*|treeitem|option)\b(?: "((?:[^"\\]|\\.)*)")?.*?\[ref=(\w+)\]/gm;

function letters(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

async function evaluate(playwright, source, target?) {
  const text = await playwright.call('browser_evaluate', {
    function: source,
    ...(target && { target }),
  });
  return JSON.parse(/### Result\n(.*?)\n###/s.exec(`${text}\n###`)[1]);
}

const isReachable = `(element, boxOf = () => element.getClientRects()[0]) => {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const page = [...document.querySelectorAll('*')].filter((box) => /hidden|clip/.test(getComputedStyle(box).overflow)).map((box) => [box, box.scrollLeft, box.scrollTop]);
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  // A person cannot scroll these.
  for (const [box, left, top] of page) box.scrollTo({ left, top, behavior: 'instant' });
  const box = boxOf();
  if (!box || box.width <= 1 || box.height <= 1) return false;
  const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  return !!hit && (element.contains(hit) || hit.closest('label')?.control === element);
}`;

const drawnTexts = `() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    const isDrawn = parentElement.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (isDrawn && data.trim() && !parentElement.matches('textarea')) nodes.push(walker.currentNode);
  }
  window.drawnTexts = nodes;
  return nodes.map((node) => node.data);
}`;

function occurrences(text, part, enough) {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0 && count < enough; at = text.indexOf(part, at + 1))
    count++;
  return count;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  items.forEach((item, index) => {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(index);
  });
  return groups;
}

async function lostTexts(playwright, texts, outline) {
  const written = letters(outline.replace(/\[e\d+\]|<\/?untrusted>|^More: .*/gm, ''));
  const short = [...groupBy(texts, letters)]
    .map(([text, indexes]) => ({
      indexes,
      found: text ? occurrences(written, text, indexes.length) : Infinity,
    }))
    .filter(({ indexes, found }) => found < indexes.length);
  const reachable = await evaluate(
    playwright,
    `() => ${JSON.stringify(short)}.map(({ indexes }) => indexes.map((index) => drawnTexts[index]).filter((node) => {
      const range = new Range();
      range.selectNodeContents(node);
      return (${isReachable})(node.parentElement, () => range.getClientRects()[0]);
    }).length)`,
  );
  return short
    .filter(({ found }, at) => reachable[at] > found)
    .map(({ indexes }) => `text "${texts[indexes[0]].trim().slice(0, 60)}"`);
}

/** What Siterig calls the inputs for which ARIA has no role. */
const otherRoles = {
  button: /^ file/,
  combobox: /^ textbox/,
  textbox: /^ (date|time|color|month|week|editor)/,
};
const anyRole =
  /^ (button|checkbox|radio|switch|tab|\w+box|slider|spinbutton|menuitem|option|file)/;

/** Pairs each listed control with a ref of its own: by role and name, then by either alone. */
async function lostControls(playwright, controls, outline) {
  const free = outline
    .split(/\[e\d+\]/)
    .slice(1)
    .map((words) => ({ words, letters: letters(words.slice(0, 600)) }));
  const hasRole = (entry, { role }) =>
    role === 'link' ? !anyRole.test(entry.words) : entry.words.startsWith(` ${role}`);
  const hasOtherRole = (entry, { role }) => otherRoles[role]?.test(entry.words);
  const hasName = (entry, { start }) => start !== '' && entry.letters.includes(start);
  const rules = [
    (entry, control) => hasName(entry, control) && hasRole(entry, control),
    (entry, control) => hasName(entry, control) && hasOtherRole(entry, control),
    (entry, control) =>
      (control.role !== 'link' || control.start === '') && hasRole(entry, control),
    hasOtherRole,
    hasName,
  ];
  // A select's options are listed on its own line, and chosen through its ref.
  const isOptionOfSelect = (control) =>
    control.role === 'option' &&
    free.some((entry) => /^ (list|combo)box/.test(entry.words) && hasName(entry, control));
  let rest = controls
    .map((control) => ({ ...control, start: letters(control.name).slice(0, 30) }))
    .filter((control) => !isOptionOfSelect(control));
  for (const fits of rules) {
    rest = rest.filter((control) => {
      const at = free.findIndex((entry) => fits(entry, control));
      if (at >= 0) free.splice(at, 1);
      return at < 0;
    });
  }
  const lost = [];
  for (const { role, name, ref } of rest) {
    if (await evaluate(playwright, `(element) => (${isReachable})(element)`, ref))
      lost.push(`${role} "${name}"`);
  }
  return lost;
}

/** For each outline, by its tool's name, what it lacks of the page that Playwright MCP has open. */
export async function lossesOf(playwright, outlines) {
  const controls = [...(await playwright.read()).matchAll(controlLine)].map(
    ([, role, name = '', ref]) => ({
      role,
      name: name.replace(/\\./g, '').replaceAll("''", ''),
      ref,
    }),
  );
  const texts = await evaluate(playwright, drawnTexts);
  const lost = {};
  for (const [name, outline] of Object.entries(outlines)) {
    lost[name] = [
      ...(await lostTexts(playwright, texts, outline)),
      ...(await lostControls(playwright, controls, outline)),
    ];
  }
  return { controls: controls.length, texts: texts.length, lost };
}
