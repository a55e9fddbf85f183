import { ActiveSelection, Canvas, Ellipse, Group, IText, Point, Polyline, Rect } from 'fabric';

export function mount(box, shapes, onChange) {
  const canvas = new Canvas(box.appendChild(document.createElement('canvas')), {
    width: 760,
    height: 480,
  });
  for (const { kind, x, y, width, height, text, color } of shapes) {
    const style = { left: x, top: y, originX: 'left', originY: 'top', strokeWidth: 0, fill: color };
    if (kind === 'text') canvas.add(new IText(text, { ...style, fontSize: 20 }));
    else if (kind === 'rectangle') canvas.add(new Rect({ ...style, width, height }));
    else canvas.add(new Ellipse({ ...style, rx: width / 2, ry: height / 2 }));
  }
  for (const event of ['object:added', 'object:modified', 'object:removed']) {
    canvas.on(event, onChange);
  }
  const partsOf = (object) => (object instanceof Group ? object.getObjects() : [object]);
  const bodies = () => canvas.getObjects().map(partsOf);
  const isArrow = ([body]) => body.constructor === Polyline;
  const having = (...colors) =>
    canvas.getObjects().filter((object) => colors.includes(partsOf(object)[0].fill));
  return {
    shapes: () =>
      bodies()
        .filter((parts) => !isArrow(parts))
        .map(([body, label = body]) => {
          const [scaleX, , , scaleY, x, y] = body.calcTransformMatrix();
          const [width, height] = [body.width * scaleX, body.height * scaleY];
          const { text } = label;
          return { x: x - width / 2, y: y - height / 2, width, height, text, color: body.fill };
        }),
    arrows: () =>
      bodies()
        .filter(isArrow)
        .map(([line]) =>
          line.points.slice(0, 2).map((end) => ({
            ...new Point(end).subtract(line.pathOffset).transform(line.calcTransformMatrix()),
          })),
        ),
    saved: () => canvas.toObject(),
    select(...colors) {
      const chosen = having(...colors);
      canvas.setActiveObject(
        chosen.length > 1 ? new ActiveSelection(chosen, { canvas }) : chosen[0],
      );
    },
    move(color, dx) {
      for (const object of having(color)) object.set({ left: object.left + dx }).setCoords();
    },
    lock: (color) => void having(color)[0].set({ lockMovementX: true, lockMovementY: true }),
    zoom: () => canvas.setViewportTransform([0.5, 0, 0, 0.5, 150, 100]),
    selected: () => canvas.getActiveObjects().map(({ fill }) => fill),
  };
}
