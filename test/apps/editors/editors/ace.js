import ace from 'ace-builds/src-noconflict/ace';

// Ace's build sets this global whether or not it is bundled.
delete window.ace;

export default (element, { content, readOnly, onChange }) => {
  element.style.height = '200px';
  const editor = ace.edit(element, { readOnly });
  editor.session.setValue(content);
  editor.on('change', onChange);
  return {
    state: () => editor.getValue(),
    focus: () => editor.focus(),
    showAnother: (text) => editor.setSession(ace.createEditSession(text)),
    replace: (row, column, length, text) =>
      void editor.session.replace(new ace.Range(row, column, row, column + length), text),
  };
};
