import { Bold, ClassicEditor, Essentials, Heading, Italic, Link, List, Paragraph } from 'ckeditor5';
import 'ckeditor5/ckeditor5.css';

export default async (element, { content, readOnly, onChange }) => {
  const editor = await ClassicEditor.create({
    attachTo: element,
    root: { initialData: content },
    licenseKey: 'GPL',
    plugins: [Essentials, Paragraph, Bold, Italic, Heading, Link, List],
  });
  if (readOnly) editor.enableReadOnlyMode('app');
  editor.model.document.on('change:data', onChange);
  return { state: () => editor.getData(), focus: () => editor.focus() };
};
