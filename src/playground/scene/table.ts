import { axes, type Blob, blobs, watchScene } from './scene';

function rowOf(blob: Blob): HTMLTableRowElement {
  const row = document.createElement('tr');
  row.append(Object.assign(document.createElement('th'), { scope: 'row', textContent: blob.id }));
  for (const key of [...axes, 'radius'] as const) row.insertCell().textContent = String(blob[key]);
  const swatch = Object.assign(row.insertCell(), { className: 'swatch', textContent: blob.color });
  swatch.style.setProperty('--swatch', blob.color);
  return row;
}

export function showTable(body: HTMLElement): void {
  watchScene(() => body.replaceChildren(...blobs.map(rowOf)));
}
