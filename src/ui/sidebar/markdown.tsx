import DOMPurify from 'dompurify';
import { Marked } from 'marked';
import { memo, type ReactNode } from 'react';
import './markdown.css';

function asText(text: string): string {
  return Object.assign(document.createElement('p'), { textContent: text }).innerHTML;
}

const marked = new Marked({
  breaks: true,
  renderer: {
    // A model that writes `<div>` is talking about one. In a table, `<br>` is the only line break.
    html: ({ text }) => (/^<br\s*\/?>$/i.test(text) ? '<br>' : asText(text)),
    text: (token) => (token.type === 'text' && token.escaped ? asText(token.text) : false),
    // Loading a picture would send its address, and whatever a page had the model put in it.
    image(token) {
      const text = `Image: ${token.text || token.href}`;
      return this.link({ ...token, type: 'link', tokens: [{ type: 'text', raw: text, text }] });
    },
    // Models start at any depth, which would leave gaps in the sidebar's outline.
    heading({ tokens }) {
      return `<h2>${this.parser.parseInline(tokens)}</h2>`;
    },
    checkbox: ({ checked }) => (checked ? '☑ ' : '☐ '),
  },
});

/** Nothing that is allowed here can run or load anything. */
const purifier = DOMPurify();
purifier.setConfig({
  ALLOWED_TAGS:
    'a blockquote br code del em h2 hr li ol p pre strong table tbody td th thead tr ul'.split(' '),
  ALLOWED_ATTR: ['href', 'start', 'align'],
  ADD_URI_SAFE_ATTR: ['start', 'align'],
  ALLOWED_URI_REGEXP: /^(?:https?|mailto):/i,
});
purifier.addHook('afterSanitizeAttributes', (node) => {
  if (node instanceof HTMLAnchorElement && node.href) {
    Object.assign(node, { target: '_blank', rel: 'noreferrer', title: node.href });
  }
  // These scroll sideways, so the keyboard must reach them.
  if (node instanceof HTMLPreElement || node instanceof HTMLTableElement) node.tabIndex = 0;
});

/** A finished block is left alone while the next one streams, so a selection in it holds. */
const Block = memo(
  ({ html }: { html: string }): ReactNode => (
    <div dir="auto" dangerouslySetInnerHTML={{ __html: purifier.sanitize(html) }} />
  ),
);

export function Markdown({ text }: { text: string }): ReactNode {
  const blocks = marked
    .lexer(text)
    .map((token) => marked.parser([token]))
    .filter(Boolean);
  return (
    <div className="markdown">
      {[...blocks.entries()].map(([position, html]) => (
        <Block key={position} html={html} />
      ))}
    </div>
  );
}
