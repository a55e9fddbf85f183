/** How each library marks its root. The content script needs these without the adapters' code. */
export const codeLibraries = {
  Monaco: '.monaco-editor:not(.rename-box,.gutter)',
  'CodeMirror 6': '.cm-editor',
  'CodeMirror 5': '.CodeMirror',
  Ace: '.ace_editor:not(.ace_autocomplete)',
} as const;

export const richLibraries = {
  ProseMirror: '.ProseMirror',
  Quill: '.ql-container>.ql-editor',
  Lexical: '[data-lexical-editor]',
  Slate: '[data-slate-editor]',
  'CKEditor 5': '.ck-editor__editable_inline',
  TinyMCE: '.mce-content-body',
} as const;

export const codeHosts = Object.values(codeLibraries).join();

export const richHosts = Object.values(richLibraries).join();
