import Konva from 'konva';

export function mount(box, shapes, onChange) {
  const stage = new Konva.Stage({ container: box, width: 760, height: 480 });
  const layer = new Konva.Layer();
  const transformer = new Konva.Transformer();
  for (const { kind, color: fill, ...given } of shapes) {
    const shape = { ...given, draggable: true };
    const { x, y, width, height } = shape;
    if (kind === 'text') layer.add(new Konva.Text({ ...shape, fill, fontSize: 20 }));
    else if (kind === 'rectangle') layer.add(new Konva.Rect({ ...shape, fill }));
    else layer.add(new Konva.Ellipse({ ...shape, x: x + width / 2, y: y + height / 2, fill }));
  }
  stage.add(layer.add(transformer));
  stage.on('dragend transformend', onChange);
  const nodes = () => layer.children.filter((node) => node !== transformer);
  const partsOf = (node) => node.children ?? [node];
  const isArrow = ([body]) => body instanceof Konva.Line && !body.closed();
  const having = (...colors) => nodes().filter((node) => colors.includes(partsOf(node)[0].fill()));
  stage.on('click', ({ target }) => transformer.nodes(target === stage ? [] : [target]));
  return {
    shapes: () =>
      nodes()
        .map(partsOf)
        .filter((parts) => !isArrow(parts))
        .map(([body, label = body]) => ({
          ...body.getClientRect({ skipStroke: true, relativeTo: layer }),
          text: label.attrs.text,
          color: body.fill(),
        })),
    arrows: () =>
      nodes()
        .map(partsOf)
        .filter(isArrow)
        .map(([line]) =>
          [0, 2].map((at) =>
            line
              .getAbsoluteTransform(layer)
              .point({ x: line.points()[at], y: line.points()[at + 1] }),
          ),
        ),
    saved: () => nodes().map((node) => node.toObject()),
    select: (...colors) => void transformer.nodes(having(...colors)),
    move: (color, dx) => void having(color)[0].move({ x: dx, y: 0 }),
    zoom: () => void stage.setAttrs({ x: 150, y: 100, scaleX: 0.5, scaleY: 0.5 }).draw(),
    selected: () => transformer.nodes().map((node) => node.fill()),
  };
}
