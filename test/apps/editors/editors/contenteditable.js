export default (element, { content, readOnly, onChange }) => {
  Object.assign(element, { innerHTML: content, contentEditable: true, oninput: onChange });
  element.ariaReadOnly = String(readOnly);
  return { state: () => element.innerHTML, focus: () => element.focus() };
};
