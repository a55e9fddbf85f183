import { exampleSetup } from 'prosemirror-example-setup';
import { DOMParser, DOMSerializer, Schema } from 'prosemirror-model';
import { schema as basic } from 'prosemirror-schema-basic';
import { addListNodes } from 'prosemirror-schema-list';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import 'prosemirror-view/style/prosemirror.css';

const schema = new Schema({
  nodes: addListNodes(basic.spec.nodes, 'paragraph block*', 'block'),
  marks: basic.spec.marks,
});

export default (element, { content, readOnly, onChange }) => {
  const source = Object.assign(document.createElement('div'), { innerHTML: content });
  const view = new EditorView(element, {
    editable: () => !readOnly,
    state: EditorState.create({
      doc: DOMParser.fromSchema(schema).parse(source),
      plugins: exampleSetup({ schema, menuBar: false }),
    }),
    dispatchTransaction(transaction) {
      view.updateState(view.state.apply(transaction));
      if (transaction.docChanged) onChange();
    },
  });
  return {
    state() {
      const serializer = DOMSerializer.fromSchema(schema);
      source.replaceChildren(serializer.serializeFragment(view.state.doc.content));
      return source.innerHTML;
    },
    focus: () => view.focus(),
  };
};
