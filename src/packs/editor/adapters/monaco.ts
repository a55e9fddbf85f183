import type { PositionSpan } from '../text/lines';
import { type Adapter, type CodeModel, whileSwapped } from './adapter';

type MonacoRange = {
  startLineNumber: number;
  startColumn: number;
  endLineNumber: number;
  endColumn: number;
};

type ViewModel = {
  model: {
    id: string;
    getVersionId(): number;
    getValue(endOfLine: number): string;
    getLanguageId(): string;
    pushStackElement(): void;
    pushEditOperations(before: unknown, edits: object[], cursors: () => null): void;
  };
  cursorConfig: { readOnly: boolean };
  getSelection(): MonacoRange;
  getSelections(): unknown;
  setSelections(source: string, selections: object[]): void;
  revealPrimaryCursor(source: string, horizontally: boolean): void;
};

const lineFeed = 1;

/** Monaco copies its view model onto a new object to find out what the mouse is over. */
function viewModelOf(host: HTMLElement): ViewModel | undefined {
  let found: ViewModel | undefined;
  function set(this: object, value: ViewModel): void {
    found ??= value?.cursorConfig && value;
    const plain = { writable: true, enumerable: true, configurable: true };
    Object.defineProperty(this, 'viewModel', { ...plain, value });
  }
  whileSwapped(Object.prototype, 'viewModel', { set }, () => {
    for (const type of ['mousemove', 'mouseleave'])
      host.dispatchEvent(new MouseEvent(type, { view: window }));
  });
  return found;
}

function toRange({ from, to }: PositionSpan): MonacoRange {
  return {
    startLineNumber: from.line + 1,
    startColumn: from.column + 1,
    endLineNumber: to.line + 1,
    endColumn: to.column + 1,
  };
}

/** Monaco makes a new root element for each document that it shows, so the view model stays put. */
export const monaco: Adapter<CodeModel> = (host) => {
  const view = viewModelOf(host);
  if (!view) return undefined;
  const { model } = view;
  return {
    version: () => model.getVersionId(),
    text: () => model.getValue(lineFeed),
    facts() {
      const { startLineNumber, startColumn, endLineNumber, endColumn } = view.getSelection();
      return {
        readOnly: view.cursorConfig.readOnly,
        language: model.getLanguageId(),
        documentId: model.id,
        selection: {
          from: { line: startLineNumber - 1, column: startColumn - 1 },
          to: { line: endLineNumber - 1, column: endColumn - 1 },
        },
      };
    },
    select({ from, to }) {
      host.querySelector<HTMLElement>('.native-edit-context,.inputarea')?.focus();
      view.setSelections('api', [
        {
          selectionStartLineNumber: from.line + 1,
          selectionStartColumn: from.column + 1,
          positionLineNumber: to.line + 1,
          positionColumn: to.column + 1,
        },
      ]);
      view.revealPrimaryCursor('api', true);
    },
    edit(edits) {
      const operations = edits
        .toReversed()
        .map((edit) => ({ range: toRange(edit), text: edit.text }));
      model.pushStackElement();
      model.pushEditOperations(view.getSelections(), operations, () => null);
      model.pushStackElement();
    },
  };
};
