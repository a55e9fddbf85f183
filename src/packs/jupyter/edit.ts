import { z } from 'zod';
import { defineAction } from '../../action/define';
import { Refusal } from '../../action/status';
import { withPlainNewlines } from '../editor/text/lines';
import { difference } from '../editor/text/spans';
import { replacePassage } from '../replace-passage';
import { findCell, idsOf, sourceOf } from './cells';
import { type Cell, type Notebook, openNotebook } from './lab';

async function openWritable(): Promise<Notebook> {
  const notebook = await openNotebook();
  if (notebook.model.readOnly)
    throw new Refusal('FAILED_PRECONDITION', 'The notebook is read-only.');
  return notebook;
}

/** Only what differs is replaced, so that a cursor elsewhere in the cell stays. */
function write(cell: Cell, source: string): void {
  const { from, to, text } = difference(sourceOf(cell), source);
  cell.model.sharedModel.updateSource(from, to, text);
  if (sourceOf(cell) !== source) throw new Error('The cell does not hold the new text.');
}

function checkUnchanged(notebook: Notebook, cell: Cell, source: string): void {
  if (!notebook.widgets.includes(cell) || sourceOf(cell) !== source) {
    throw new Refusal('FAILED_PRECONDITION', 'The cell has been changed since.');
  }
}

export const notebookEditCell = defineAction({
  name: 'notebook_edit_cell',
  description: 'Replace a passage in a cell. Does not run it.',
  effect: 'write',
  input: z.object({
    cell: z.string().describe('Its id.'),
    find: z.string().optional().describe('Exact, unique old text. Omit for an empty cell.'),
    replace: z.string().describe('New text.'),
  }),
  async prepare({ cell: id, find, replace }) {
    const notebook = await openWritable();
    const cell = findCell(notebook, id);
    if (cell.readOnly || cell.model.getMetadata('editable') === false) {
      throw new Refusal('FAILED_PRECONDITION', `Cell ${id} is read-only.`);
    }
    const before = sourceOf(cell);
    if (!find && before) throw new Refusal('INVALID_ARGUMENT', `Give find: ${id} is not empty.`);
    const text = withPlainNewlines(replace);
    const after = find ? replacePassage(before, find, text) : text;
    return {
      summary: `Edit cell ${notebook.widgets.indexOf(cell) + 1} of ${notebook.parent.context.path}`,
      diff: { before, after },
      undoable: true,
      target: [cell],
      commit({ onUndo }) {
        write(cell, after);
        onUndo(() => {
          checkUnchanged(notebook, cell, after);
          write(cell, before);
        });
        return `Edited ${id}.`;
      },
    };
  },
});

export const notebookAddCell = defineAction({
  name: 'notebook_add_cell',
  description: 'Add a cell. Does not run it.',
  effect: 'write',
  input: z.object({
    source: z.string().describe('Its text.'),
    kind: z.enum(['code', 'markdown']).default('code').describe('Its kind.'),
    before: z.string().optional().describe("A cell's id. Default: at the end."),
  }),
  async prepare({ source: given, kind, before }) {
    const notebook = await openWritable();
    const source = withPlainNewlines(given);
    const next = before === undefined ? undefined : findCell(notebook, before);
    const index = next ? notebook.widgets.indexOf(next) : notebook.widgets.length;
    const { sharedModel } = notebook.model;
    return {
      summary: `Add ${kind} as cell ${index + 1} of ${notebook.parent.context.path}`,
      diff: { before: '', after: source },
      undoable: true,
      target: [notebook, next],
      commit({ onUndo }) {
        // As for JupyterLab's own new cells: one that is not trusted makes the whole notebook so.
        const metadata = kind === 'code' ? { trusted: true } : {};
        sharedModel.insertCell(index, { cell_type: kind, source, metadata });
        const cell = notebook.widgets[index];
        if (!cell || sourceOf(cell) !== source) throw new Error('The new cell is not there.');
        onUndo(() => {
          checkUnchanged(notebook, cell, source);
          sharedModel.deleteCell(notebook.widgets.indexOf(cell));
        });
        return `Added ${idsOf(notebook).get(cell)}.`;
      },
    };
  },
});
