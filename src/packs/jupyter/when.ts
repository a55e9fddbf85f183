export default function hasNotebook(): boolean {
  return (
    !!document.getElementById('jupyter-config-data') &&
    !!document.querySelector('.jp-NotebookPanel')
  );
}
