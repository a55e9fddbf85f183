import { convertToExcalidrawElements, Excalidraw } from '@excalidraw/excalidraw';
import '@excalidraw/excalidraw/index.css';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';

window.EXCALIDRAW_ASSET_PATH = '/';

export async function mount(box, shapes, onChange) {
  const elements = convertToExcalidrawElements(
    shapes.map(({ kind, color, ...shape }) => ({
      ...shape,
      type: kind,
      [kind === 'text' ? 'strokeColor' : 'backgroundColor']: color,
    })),
  );
  let api;
  let version;
  await new Promise((loaded) =>
    createRoot(box).render(
      createElement(Excalidraw, {
        initialData: { elements },
        excalidrawAPI: (given) => (api = given),
        onChange(now) {
          const next = now.map((element) => element.versionNonce).join();
          if (version && next !== version) onChange();
          version = next;
          if (now.length > 0) loaded();
        },
      }),
    ),
  );
  const all = () => api.getSceneElements();
  const colorOf = (element) => element[element.type === 'text' ? 'strokeColor' : 'backgroundColor'];
  const labelOf = ({ id }) => all().find(({ containerId }) => containerId === id);
  function alter(color, change) {
    const altered = all().map((element) =>
      colorOf(element) === color
        ? { ...element, ...change(element), version: element.version + 1 }
        : element,
    );
    api.updateScene({ elements: altered, captureUpdate: 'IMMEDIATELY' });
  }
  return {
    shapes: () =>
      all()
        .filter(({ containerId, type }) => !containerId && type !== 'arrow')
        .map((element) => ({
          ...element,
          color: colorOf(element),
          text: (labelOf(element) ?? element).originalText,
        })),
    arrows: () =>
      all()
        .filter(({ type }) => type === 'arrow')
        .map(({ x, y, points }) =>
          [points[0], points.at(-1)].map(([dx, dy]) => ({ x: x + dx, y: y + dy })),
        ),
    saved: () => all().map(({ version, versionNonce, updated, index, ...element }) => element),
    select(...colors) {
      const chosen = all().filter((element) => colors.includes(colorOf(element)));
      const selectedElementIds = Object.fromEntries(chosen.map(({ id }) => [id, true]));
      api.updateScene({ appState: { selectedElementIds } });
    },
    move: (color, dx) => alter(color, ({ x }) => ({ x: x + dx })),
    lock: (color) => alter(color, () => ({ locked: true })),
    freeze: () => api.updateScene({ appState: { viewModeEnabled: true } }),
    zoom: () => api.updateScene({ appState: { zoom: { value: 0.5 }, scrollX: 300, scrollY: 200 } }),
  };
}
