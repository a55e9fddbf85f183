import DOMPurify from 'dompurify';
import { marked } from 'marked';

const blockTags = 'p h1 h2 h3 h4 h5 h6 ul ol li blockquote pre hr table thead tbody tr th td div';
const inlineTags = 'a b strong i em u s del code sub sup mark br span';

export type Sanitised = {
  html: string;
  text: string;
  blocks: boolean;
  /** The elements and attributes that were taken out. */
  dropped: string[];
};

/**
 * Structure and emphasis only. A picture or a style could make the page send a request.
 * Content that `standsAlone` is a block even if it is only a run of words.
 */
export function sanitise(
  source: string,
  format: 'markdown' | 'html',
  standsAlone: boolean,
): Sanitised {
  const html = format === 'html' ? source : marked.parse(source, { async: false, breaks: true });
  const body = DOMPurify.sanitize(html.trim(), {
    ALLOWED_TAGS: `${blockTags} ${inlineTags}`.split(' '),
    ALLOWED_ATTR: ['href', 'start', 'colspan', 'rowspan'],
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM: true,
  }) as HTMLElement;
  const dropped = DOMPurify.removed
    .map((part) => ('element' in part ? part.element.nodeName : (part.attribute?.name ?? '')))
    .map((name) => name.toLowerCase())
    .filter((name) => name !== 'body' && name !== 'class' && !name.startsWith('#'));
  const blockSelector = blockTags.replaceAll(' ', ',');
  if (standsAlone && body.hasChildNodes() && !body.querySelector(blockSelector)) {
    const paragraph = body.ownerDocument.createElement('p');
    paragraph.append(...body.childNodes);
    body.append(paragraph);
  }
  // A lone paragraph that only Markdown made is a run of words to set into the line that is there.
  const isImplied = format === 'markdown' && !standsAlone && !/^\s*<p[\s>]/i.test(source);
  const lone = isImplied && body.childNodes.length === 1 ? body.querySelector(':scope>p') : null;
  if (lone) {
    // Markdown drops the spaces that part these words from their neighbours.
    lone.prepend(source.startsWith(' ') ? '\u00a0' : '');
    lone.append(source.endsWith(' ') ? '\u00a0' : '');
  }
  const content = lone && !source.startsWith('\n') && !source.endsWith('\n') ? lone : body;
  return {
    // Some editors turn the line breaks between tags into empty paragraphs.
    html: content.innerHTML.replace(/>\n+<(?!\/?(?:code|a|b|strong|i|em|span)\b)/g, '><'),
    text: content.textContent.replaceAll('\u00a0', ' '),
    blocks: content.querySelector(blockSelector) !== null,
    dropped: [...new Set(dropped)],
  };
}
