import { Refusal } from '../../action/status';

type Text = string | string[];

/** As the notebook format defines it. */
export type Output =
  | { output_type: 'stream'; text: Text }
  | { output_type: 'error'; ename: string; evalue: string; traceback: string[] }
  | { output_type: 'execute_result' | 'display_data'; data: Record<string, Text> };

export type Cell = {
  readOnly: boolean;
  model: {
    id: string;
    type: string;
    executionCount?: number | null;
    executionState?: 'running' | 'idle';
    outputs?: { toJSON(): Output[] };
    getMetadata(key: string): unknown;
    sharedModel: {
      getSource(): string;
      updateSource(from: number, to: number, text: string): void;
    };
  };
};

type Session = {
  ready: Promise<void>;
  hasNoKernel: boolean;
  kernelDisplayName: string;
  kernelDisplayStatus: string;
  pendingInput: boolean;
};

export type Notebook = {
  widgets: readonly Cell[];
  activeCell: Cell | null;
  model: {
    readOnly: boolean;
    sharedModel: {
      insertCell(index: number, cell: object): void;
      deleteCell(index: number): void;
    };
  };
  parent: { context: { path: string; isReady: boolean }; sessionContext: Session };
};

/** The part of `@jupyterlab/notebook` that this pack uses. */
type NotebookPackage = {
  Notebook: { prototype: { handleEvent(this: Notebook, event: Event): void } };
  NotebookActions: {
    runCells(notebook: Notebook, cells: readonly Cell[], session: Session): Promise<boolean>;
  };
};

type Shared = Record<string, { get(): Promise<() => NotebookPackage> }>;
type Runtime = { S?: { default?: Record<string, Shared> } };
type Chunks = { push(chunk: [string[], object, (runtime: Runtime) => void]): void };

let loaded: NotebookPackage | undefined;

/**
 * JupyterLab has no global unless its server is told to expose one, but it shares its packages with
 * extensions. An empty chunk is handed the bundler's runtime, which lists them.
 */
export async function notebookPackage(): Promise<NotebookPackage> {
  if (loaded) return loaded;
  const versions: Shared = {};
  for (const name of Object.keys(window).filter((key) =>
    /^(web|rs)packChunk.*jupyter/i.test(key),
  )) {
    (Reflect.get(window, name) as Chunks).push([
      [`siterig-${Math.random()}`],
      {},
      (runtime) => Object.assign(versions, runtime.S?.default?.['@jupyterlab/notebook']),
    ]);
  }
  const [shared] = Object.values(versions);
  if (!shared) {
    throw new Refusal('FAILED_PRECONDITION', 'This build of Jupyter does not share its notebooks.');
  }
  loaded = (await shared.get())();
  return loaded;
}

function shownNotebook(): Element {
  const shown = [...document.querySelectorAll('.jp-NotebookPanel > .jp-Notebook')].filter((node) =>
    node.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  );
  // Side by side, the one in use is the one whose tab is marked as current.
  const current = document.querySelector<HTMLElement>('.lm-TabBar-tab.jp-mod-current')?.dataset.id;
  const node = shown[1]
    ? shown.find(({ parentElement }) => parentElement?.id === current)
    : shown[0];
  if (!node) throw new Refusal('FAILED_PRECONDITION', "Click a notebook's tab first.");
  return node;
}

/** A widget listens to its own element, so it shows itself as `this` when an event arrives there. */
export async function openNotebook(): Promise<Notebook> {
  const { prototype } = (await notebookPackage()).Notebook;
  const node = shownNotebook();
  const { handleEvent } = prototype;
  const listeners: Notebook[] = [];
  prototype.handleEvent = function () {
    listeners.push(this);
  };
  node.dispatchEvent(new Event('lm-dragleave'));
  prototype.handleEvent = handleEvent;
  const [notebook] = listeners;
  if (!notebook?.parent.context.isReady) {
    throw new Refusal('FAILED_PRECONDITION', 'The notebook has not finished opening.');
  }
  return notebook;
}
