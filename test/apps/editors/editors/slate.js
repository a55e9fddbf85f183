import { createElement as h } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { createEditor } from 'slate';
import { withHistory } from 'slate-history';
import { Editable, ReactEditor, Slate, withReact } from 'slate-react';

/** Slate has no schema of its own. Here an element's type is its tag, and so is a mark's name. */
const marks = ['strong', 'em'];

function fromDom(node, marked = {}) {
  if (node.nodeType === Node.TEXT_NODE) return [{ text: node.data, ...marked }];
  const type = node.localName;
  const inner = marks.includes(type) ? { ...marked, [type]: true } : marked;
  const children = [...node.childNodes].flatMap((child) => fromDom(child, inner));
  if (type === 'body' || marks.includes(type)) return children;
  const link = type === 'a' && { href: node.getAttribute('href') };
  return [{ type, ...link, children: children.length > 0 ? children : [{ text: '' }] }];
}

function toDom({ type, href, children, text, ...marked }) {
  const [mark] = marks.filter((name) => marked[name]);
  if (!type && !mark) return text;
  const element = Object.assign(document.createElement(type ?? mark), href && { href });
  element.append(...(children ?? [{ text, ...marked, [mark]: false }]).map(toDom));
  return element;
}

const parse = (html) => fromDom(new DOMParser().parseFromString(html, 'text/html').body);

export default (element, { content, readOnly, onChange }) => {
  const editor = withHistory(withReact(createEditor()));
  const { insertData } = editor;
  editor.isInline = ({ type }) => type === 'a';
  editor.insertData = (data) => {
    const html = data.getData('text/html');
    return html ? editor.insertFragment(parse(html)) : insertData(data);
  };
  editor.children = parse(content);
  editor.normalize({ force: true });
  editor.history.undos = [];
  const editable = h(Editable, {
    readOnly,
    placeholder: 'Write here',
    renderElement: ({ element: { type, href }, attributes, children }) =>
      h(type, { ...attributes, href }, children),
    renderLeaf: ({ leaf, attributes, children }) =>
      h(
        'span',
        attributes,
        marks.reduce((inner, mark) => (leaf[mark] ? h(mark, null, inner) : inner), children),
      ),
  });
  const slate = h(
    Slate,
    { editor, initialValue: editor.children, onValueChange: onChange },
    editable,
  );
  flushSync(() => createRoot(element).render(slate));
  return {
    state: () => toDom({ type: 'div', children: editor.children }).innerHTML,
    focus: () => ReactEditor.focus(editor),
  };
};
