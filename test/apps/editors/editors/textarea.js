export default (element, { content, readOnly, onChange }) => {
  const area = element.appendChild(document.createElement('textarea'));
  Object.assign(area, { value: content, readOnly, rows: 8, cols: 60, oninput: onChange });
  return {
    state: () => area.value,
    focus: () => area.focus(),
    replace(line, column, length, text) {
      const offset = area.value.split('\n', line).join('\n').length + (line ? 1 : 0) + column;
      area.focus();
      area.setSelectionRange(offset, offset + length);
      document.execCommand('insertText', false, text);
    },
  };
};
