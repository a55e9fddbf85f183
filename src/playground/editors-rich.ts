import 'prosemirror-view/style/prosemirror.css';
import { exampleSetup } from 'prosemirror-example-setup';
import { DOMParser } from 'prosemirror-model';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';

const notice = `
  <h3>Winter timetable</h3>
  <p>From Monday the ferry leaves <strong>every four minutes</strong>, from all three piers.</p>
  <p>We is sorry for any delays what happen in <em>thick fog</em>. Bicycles travel on the lower deck.</p>
  <blockquote><p>The last boat waits for the last train.</p></blockquote>`;

export function mountRichEditor(parent: HTMLElement, labelId: string): void {
  const source = Object.assign(document.createElement('div'), { innerHTML: notice });
  new EditorView(parent, {
    attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-labelledby': labelId },
    state: EditorState.create({
      doc: DOMParser.fromSchema(schema).parse(source),
      plugins: exampleSetup({ schema, menuBar: false }),
    }),
  });
}
