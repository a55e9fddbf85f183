import { createEmptyHistoryState, registerHistory } from '@lexical/history';
import { $generateHtmlFromNodes, $generateNodesFromDOM } from '@lexical/html';
import { LinkNode } from '@lexical/link';
import { ListItemNode, ListNode, registerList } from '@lexical/list';
import { HeadingNode, QuoteNode, registerRichText } from '@lexical/rich-text';
import { $getRoot, createEditor } from 'lexical';

export default (element, { content, readOnly, onChange }) => {
  const editor = createEditor({
    nodes: [HeadingNode, QuoteNode, ListNode, ListItemNode, LinkNode],
    editable: !readOnly,
    onError: reportError,
  });
  element.contentEditable = !readOnly;
  editor.setRootElement(element);
  registerRichText(editor);
  registerList(editor);
  registerHistory(editor, createEmptyHistoryState(), 300);
  const source = new DOMParser().parseFromString(content, 'text/html');
  editor.update(() => $getRoot().append(...$generateNodesFromDOM(editor, source)), {
    discrete: true,
  });
  editor.registerUpdateListener(({ dirtyElements }) => dirtyElements.size > 0 && onChange());
  return {
    state: () => editor.read(() => $generateHtmlFromNodes(editor)),
    focus: () => element.focus(),
  };
};
