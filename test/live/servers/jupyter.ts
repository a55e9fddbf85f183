import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port';
import { installed, run, startProgram } from './program';

const VERSION = '4.7.0';

async function install(folder) {
  await run('python3', ['-m', 'venv', folder]);
  await run(join(folder, 'bin/pip'), ['install', '--quiet', `jupyterlab==${VERSION}`]);
}

function cellOf(source, index) {
  const cell = typeof source === 'string' ? { cell_type: 'code', source } : source;
  const unrun = cell.cell_type === 'code' && { outputs: [], execution_count: null };
  return { id: `cell-${index + 1}`, metadata: {}, ...unrun, ...cell };
}

/** Starts a real JupyterLab under a sub-path on loopback. The first run installs it. */
export async function startJupyter() {
  const folder = await installed(`jupyterlab-${VERSION}`, install);
  const home = await mkdtemp(join(tmpdir(), 'siterig-jupyter-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/user/tester`;
  const token = randomUUID();
  const flags = [
    ...['--no-browser', '--allow-root', '--ip=127.0.0.1', `--port=${port}`],
    '--ServerApp.base_url=/user/tester',
    '--LabApp.news_url=',
    '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
    '--LabApp.extension_manager=readonly',
  ];
  const env = { HOME: home, PATH: join(folder, 'bin'), JUPYTER_TOKEN: token };
  const program = join(folder, 'bin/jupyter-lab');
  const stop = await startProgram(`${url}/api`, program, flags, { cwd: home, env });

  return {
    stop,
    /** Writes a notebook, where a text is a code cell, and opens it in a workspace of its own. */
    async open(rig, name, cells) {
      const file = join(home, `${name}.ipynb`);
      const kernelspec = { name: 'python3', display_name: 'Python 3', language: 'python' };
      const notebook = { nbformat: 4, nbformat_minor: 5, metadata: { kernelspec } };
      await writeFile(file, JSON.stringify({ ...notebook, cells: cells.map(cellOf) }));
      const tab = await rig.open(`${url}/lab/workspaces/${name}/tree/${name}.ipynb?token=${token}`);
      const ready = '#jp-main-statusbar ::-p-text(| Idle)';
      await tab.page.waitForSelector(ready, { timeout: 180_000 });
      await tab.page.waitForSelector('#jupyterlab-splash', { hidden: true });
      return {
        ...tab,
        /** Presses Save, and gives the cells of the file. */
        async saved() {
          const isSave = (response) =>
            response.request().method() === 'PUT' && response.url().includes(`/contents/${name}`);
          await Promise.all([
            tab.page.waitForResponse(isSave),
            tab.page.click('.jp-NotebookPanel-toolbar [data-command="docmanager:save"]'),
          ]);
          return JSON.parse(await readFile(file, 'utf8')).cells;
        },
      };
    },
  };
}
