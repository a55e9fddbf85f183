import tinymce from 'tinymce';
import 'tinymce/icons/default';
import 'tinymce/models/dom';
import 'tinymce/themes/silver';
import 'tinymce/plugins/lists';
import 'tinymce/skins/ui/oxide/skin.css';

export default async (target, { content, readOnly, onChange }) => {
  target.innerHTML = content;
  const [editor] = await tinymce.init({
    target,
    license_key: 'gpl',
    plugins: 'lists',
    skin: false,
    content_css: false,
    menubar: false,
    toolbar: false,
    statusbar: false,
    height: 250,
    convert_urls: false,
    entity_encoding: 'raw',
    indent: false,
    readonly: readOnly,
  });
  editor.on('change', onChange);
  return {
    state: () => editor.getContent(),
    focus: () => void editor.focus(),
    removeGlobals: () => delete window.tinymce && delete window.tinyMCE,
  };
};
