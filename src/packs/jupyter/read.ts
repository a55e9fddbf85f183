import { z } from 'zod';
import { defineAction } from '../../action/define';
import { shorten } from '../editor/text/lines';
import { findCells, headOf, idsOf, outputOf, sourceOf } from './cells';
import { type Cell, type Notebook, openNotebook } from './lab';

const LINE_CHARACTERS = 80;

function titleOf({ parent: { context, sessionContext: session } }: Notebook): string {
  return `${context.path}, ${session.kernelDisplayName}, ${session.kernelDisplayStatus}`;
}

function previewOf(cell: Cell): string {
  const [first = '', ...rest] = sourceOf(cell).trim().split('\n');
  const error = cell.model.outputs?.toJSON().find((output) => output.output_type === 'error');
  const notes = [rest.length > 0 && `(+${rest.length} lines)`, error && `(${error.ename})`];
  return [shorten(first, LINE_CHARACTERS), ...notes].filter(Boolean).join(' ');
}

export const notebookList = defineAction({
  name: 'notebook_list',
  description: "List the open notebook's cells: id, kind, run count, first line.",
  effect: 'read',
  input: z.object({}),
  async run() {
    const notebook = await openNotebook();
    const lines = [...idsOf(notebook)].map(([cell, id]) => {
      const active = cell === notebook.activeCell ? ' (active)' : '';
      return `${headOf(cell, id)} ${previewOf(cell)}${active}`;
    });
    return [titleOf(notebook), ...lines].join('\n');
  },
});

export const notebookRead = defineAction({
  name: 'notebook_read',
  description: 'Read cells in full, with their ids and outputs.',
  effect: 'read',
  input: z.object({ cells: z.array(z.string()).optional().describe('Ids. Default: all.') }),
  async run({ cells }) {
    const notebook = await openNotebook();
    const ids = idsOf(notebook);
    const blocks = (cells ? findCells(notebook, cells) : notebook.widgets).map((cell) => {
      const output = outputOf(cell);
      return `## ${headOf(cell, ids.get(cell))}\n${sourceOf(cell)}${output && `\n## output\n${output}`}`;
    });
    return [titleOf(notebook), ...blocks].join('\n');
  },
});
