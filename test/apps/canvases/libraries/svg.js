function markupOf({ kind, x, y, width, height, text, color }) {
  const [rx, ry] = [width / 2, height / 2];
  if (kind === 'text') return `<text x="${x}" y="${y + 16}" fill="${color}">${text}</text>`;
  return kind === 'rectangle'
    ? `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${color}"/>`
    : `<ellipse cx="${x + rx}" cy="${y + ry}" rx="${rx}" ry="${ry}" fill="${color}"/>`;
}

export function mount(box, shapes, onChange) {
  box.innerHTML = `<svg width="760" height="480">${shapes.map(markupOf).join('')}</svg>`;
  const svg = box.firstChild;
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(onChange).observe(svg, everything);
  const figures = () =>
    [...svg.children].map((node) => (node.matches('g') ? [...node.children] : [node]));
  const having = (color) => svg.querySelector(`[fill="${color}"]`);
  const inScene = (node, point) => {
    const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(node.getCTM());
    return { x, y };
  };
  let selected = [];
  svg.addEventListener('click', ({ target }) => (selected = [target.getAttribute('fill')]));
  return {
    shapes: () =>
      figures()
        .filter(([body]) => !body.matches('polyline'))
        .map(([body, label = body]) => {
          const own = body.getBBox();
          const { x, y } = inScene(body, own);
          const far = inScene(body, { x: own.x + own.width, y: own.y + own.height });
          const color = body.getAttribute('fill');
          return { x, y, width: far.x - x, height: far.y - y, text: label.textContent, color };
        }),
    arrows: () =>
      [...svg.querySelectorAll('polyline')].map((line) =>
        [0, 1].map((at) => inScene(line, line.points.getItem(at))),
      ),
    saved: () => svg.innerHTML,
    select(...colors) {
      for (const color of colors) having(color).classList.add('selected');
    },
    move(color, dx) {
      const node = having(color).closest('svg > *');
      node.setAttribute('transform', `translate(${dx}) ${node.getAttribute('transform') ?? ''}`);
    },
    zoom: () => svg.setAttribute('viewBox', '-300 -200 1520 960'),
    selected: () => selected,
  };
}
