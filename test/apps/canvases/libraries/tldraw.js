import { getAssetUrlsByImport } from '@tldraw/assets/imports.vite';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';
import { DefaultColorThemePalette, renderPlaintextFromRichText, Tldraw, toRichText } from 'tldraw';
import 'tldraw/tldraw.css';

const { lightMode } = DefaultColorThemePalette;
const nameOf = (color) => Object.keys(lightMode).find((name) => lightMode[name].solid === color);

export async function mount(box, shapes, onChange) {
  const props = { assetUrls: getAssetUrlsByImport(), options: { maxShapesPerPage: 10_000 } };
  const editor = await new Promise((onMount) =>
    createRoot(box).render(createElement(Tldraw, { ...props, onMount })),
  );
  editor.createShapes(
    shapes.map(({ kind, x, y, width, height, text, color }) => ({
      x,
      y,
      type: text ? 'text' : 'geo',
      props: {
        color: nameOf(color),
        ...(text
          ? { richText: toRichText(text) }
          : { geo: kind, w: width, h: height, fill: 'solid' }),
      },
    })),
  );
  await editor.fonts.loadRequiredFontsForCurrentPage();
  editor.clearHistory();
  editor.store.listen(onChange, { source: 'user', scope: 'document' });
  const all = () => editor.getCurrentPageShapesSorted();
  const having = (...colors) =>
    all().filter(({ props }) => colors.map(nameOf).includes(props.color));
  return {
    shapes: () =>
      all()
        .filter(({ type }) => type !== 'arrow')
        .map((shape) => {
          const { x, y, width, height } = editor.getShapePageBounds(shape);
          const text = renderPlaintextFromRichText(editor, shape.props.richText);
          return { x, y, width, height, text, color: lightMode[shape.props.color].solid };
        }),
    arrows: () =>
      all()
        .filter(({ type }) => type === 'arrow')
        .map((arrow) => {
          const { vertices } = editor.getShapeGeometry(arrow).children[0];
          const toPage = editor.getShapePageTransform(arrow);
          return [vertices[0], vertices.at(-1)].map((end) => toPage.applyToPoint(end).toJson());
        }),
    saved: () => editor.store.serialize('document'),
    select: (...colors) => void editor.select(...having(...colors)),
    move: (color, dx) => void editor.nudgeShapes(having(color), { x: dx, y: 0 }),
    lock: (color) => void editor.toggleLock(having(color)),
    freeze: () => void editor.updateInstanceState({ isReadonly: true }),
    zoom: () => void editor.setCamera({ x: 300, y: 200, z: 0.5 }),
  };
}
