import Defuddle from 'defuddle/full';
import { childrenOf, isElement } from '../../../page/composed-tree';
import {
  hasRoom,
  isFaded,
  isLegible,
  type Sight,
  sightFromTop,
  sightOf,
} from '../../../page/visibility';

const unread = /^(script|style|noscript|template|input|textarea|select|iframe|siterig-highlight)$/;

/** What the extractor goes by. Other attributes may hold text that nobody sees. */
const keptAttributes = /^(id|class|role|href|src|alt|lang|colspan|rowspan|start|data-lang(uage)?)$/;

function copyVisible(parent: Sight, copy: Element): void {
  const inert = copy.ownerDocument;
  for (const node of childrenOf(parent.element)) {
    if (node instanceof Text) {
      if (!node.data.trim() || isLegible(node, parent)) copy.append(node.data);
      continue;
    }
    const sight = isElement(node) && !unread.test(node.localName) && sightOf(node, parent);
    if (!sight || (sight.display !== 'contents' && !node.checkVisibility())) continue;
    if (node.localName === 'img' && (isFaded(sight) || !hasRoom(sight))) continue;
    const child = inert.createElement(
      /^[a-z][a-z\d]*$/.test(node.localName) ? node.localName : 'span',
    );
    for (const { name, value } of node.attributes) {
      if (!keptAttributes.test(name) || value.startsWith('data:')) continue;
      child.setAttribute(name, name === 'alt' ? value.slice(0, 100) : value);
    }
    copyVisible(sight, copy.appendChild(child));
  }
}

/** The page's main text as Markdown, extracted from a copy that holds only what can be seen. */
export function articleOf(page: Document): string {
  const inert = page.implementation.createHTMLDocument(page.title);
  const sight = sightFromTop(page.body);
  if (sight) copyVisible(sight, inert.body);
  // Its asynchronous extractors call third parties.
  const options = { url: page.URL, markdown: true, useAsync: false };
  const { title, content } = new Defuddle(inert, options).parse();
  return content.trim() && `${title && `# ${title}\n\n`}${content.trim()}`;
}
