import CodeMirror from 'codemirror5';
import 'codemirror5/lib/codemirror.css';

export default (element, { content, readOnly, onChange }) => {
  const editor = CodeMirror(element, { value: content, readOnly });
  editor.on('change', onChange);
  return {
    state: () => editor.getValue(),
    focus: () => editor.focus(),
    showAnother: (text) => void editor.swapDoc(CodeMirror.Doc(text)),
    replace: (line, ch, length, text) =>
      editor.replaceRange(text, { line, ch }, { line, ch: ch + length }),
  };
};
