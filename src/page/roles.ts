export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.split(' '));
}

/** Controls that are named by the text inside them. */
export const captionedRoles = setOf(
  'button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem',
);

/** Controls that hold a value. */
export const valuedRoles = setOf('textbox searchbox combobox spinbutton slider progressbar meter');

const tagRoles = new Map(
  Object.entries({
    button: 'button',
    summary: 'button',
    textarea: 'textbox',
    option: 'option',
    progress: 'progressbar',
    meter: 'meter',
    img: 'img',
    canvas: 'canvas',
    video: 'video',
    audio: 'audio',
    iframe: 'frame',
    frame: 'frame',
    h1: 'heading',
    h2: 'heading',
    h3: 'heading',
    h4: 'heading',
    h5: 'heading',
    h6: 'heading',
    li: 'listitem',
    table: 'table',
    tr: 'row',
    td: 'cell',
    th: 'columnheader',
    dialog: 'dialog',
    nav: 'navigation',
    main: 'main',
    form: 'form',
  }),
);

/** ARIA has no role for a date or a file, and a model needs to know, so those keep their type. */
const inputRoles = new Map(
  Object.entries({
    text: 'textbox',
    email: 'textbox',
    tel: 'textbox',
    url: 'textbox',
    password: 'textbox',
    search: 'searchbox',
    number: 'spinbutton',
    range: 'slider',
    submit: 'button',
    reset: 'button',
    image: 'button',
  }),
);

const codeEditorClass = /(^| )(monaco-editor|cm-editor|CodeMirror|ace_editor)( |$)/;

export function isField(element: Element, tag = element.localName): element is Field {
  return tag === 'input' || tag === 'select' || tag === 'textarea';
}

export function isCodeEditor(element: Element): boolean {
  return codeEditorClass.test(element.getAttribute('class') ?? '');
}

function nativeRoleOf(element: Element, tag: string): string {
  if (tag === 'a' || tag === 'area') return element.hasAttribute('href') ? 'link' : '';
  if (tag === 'select') return (element as HTMLSelectElement).multiple ? 'listbox' : 'combobox';
  if (tag !== 'input') return tagRoles.get(tag) ?? '';
  const { type } = element as HTMLInputElement;
  return inputRoles.get(type) ?? type;
}

/** The ARIA role where there is one, else a plain word such as "editor"; empty for a mere box. */
export function roleOf(element: Element, tag = element.localName): string {
  const editable = element.getAttribute('contenteditable');
  if (editable !== null && editable !== 'false') return 'editor';
  if (tag === 'div' && isCodeEditor(element)) return 'editor';
  if (tag === 'body' && document.designMode === 'on') return 'editor';
  const native = nativeRoleOf(element, tag);
  const declared = element.getAttribute('role');
  if (!declared || native === 'frame' || native === 'canvas') return native;
  const role = /[a-z-]{1,20}/.exec(declared)?.[0] ?? '';
  const isControl = captionedRoles.has(native) || isField(element, tag);
  if (isControl) return captionedRoles.has(role) || valuedRoles.has(role) ? role : native;
  return role === 'none' || role === 'presentation' ? '' : role;
}
