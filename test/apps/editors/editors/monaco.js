import { editor as monaco } from 'monaco-editor/editor/editor.api.js';
import 'monaco-editor/editor/contrib/indentation/browser/indentation.js';
import 'monaco-editor/languages/definitions/yaml/register.js';

export default (element, { content, readOnly, onChange }) => {
  element.style.height = '200px';
  const editor = monaco.create(element, {
    value: content,
    language: 'yaml',
    autoIndent: 'full',
    formatOnPaste: true,
    readOnly,
  });
  editor.onDidChangeModelContent(onChange);
  return {
    state: () => editor.getValue(),
    focus: () => editor.focus(),
    showAnother: (text) => editor.setModel(monaco.createModel(text)),
    replace(line, column, length, text) {
      const range = {
        startLineNumber: line + 1,
        startColumn: column + 1,
        endLineNumber: line + 1,
        endColumn: column + 1 + length,
      };
      editor.executeEdits('app', [{ range, text }]);
    },
  };
};
