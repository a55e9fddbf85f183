import Quill from 'quill';
import 'quill/dist/quill.core.css';

export default (element, { content, readOnly, onChange }) => {
  element.innerHTML = content;
  const quill = new Quill(element, { readOnly });
  quill.on('text-change', (_delta, _old, source) => source === 'user' && onChange());
  return { state: () => quill.getSemanticHTML(), focus: () => quill.focus() };
};
