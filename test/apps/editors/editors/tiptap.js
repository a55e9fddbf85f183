import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';

export default (element, { content, readOnly, onChange }) => {
  const editor = new Editor({
    element,
    content,
    extensions: [StarterKit],
    editable: !readOnly,
    onUpdate: onChange,
  });
  return { state: () => editor.getHTML(), focus: () => editor.view.focus() };
};
