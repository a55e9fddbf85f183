import { javascript } from '@codemirror/lang-javascript';
import { EditorState } from '@codemirror/state';
import { basicSetup, EditorView } from 'codemirror';

export default (parent, { content, readOnly, onChange }) => {
  const view = new EditorView({
    parent,
    doc: content,
    extensions: [
      basicSetup,
      javascript(),
      EditorState.readOnly.of(readOnly),
      EditorView.theme({ '&': { height: '200px' } }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
  return {
    state: () => view.state.doc.toString(),
    focus: () => view.focus(),
    replace(line, column, length, insert) {
      const from = view.state.doc.line(line + 1).from + column;
      view.dispatch({ changes: { from, to: from + length, insert } });
    },
  };
};
