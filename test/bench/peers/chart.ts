const width = 760;
const labelWidth = 120;
const barHeight = 16;
const panelWidth = width / 2;

function panel({ title, unit, values }, left, top) {
  const longest = Math.max(...Object.values(values));
  const bars = Object.entries(values).map(([name, value], index) => {
    const y = top + 26 + index * (barHeight + 5);
    const length = Math.max(1, (value / longest) * (panelWidth - labelWidth - 90));
    const fill = name.startsWith('Siterig') ? '#2563eb' : '#9ca3af';
    const figure = Number(value.toPrecision(3)).toLocaleString('en');
    return `<text x="${left + labelWidth - 8}" y="${y + 12}" text-anchor="end">${name}</text>
<rect x="${left + labelWidth}" y="${y}" width="${length.toFixed(1)}" height="${barHeight}" rx="2" fill="${fill}"/>
<text x="${(left + labelWidth + length + 6).toFixed(1)}" y="${y + 12}">${figure} ${unit}</text>`;
  });
  return [
    `<text x="${left + 16}" y="${top + 14}" font-weight="bold">${title}</text>`,
    ...bars,
  ].join('\n');
}

/** Bar charts in two columns, each on a linear scale from zero. */
export function chartOf(panels) {
  const most = Math.max(...panels.map(({ values }) => Object.keys(values).length));
  const panelHeight = 44 + most * (barHeight + 5);
  const height = 12 + Math.ceil(panels.length / 2) * panelHeight;
  const drawn = panels.map((each, index) =>
    panel(each, (index % 2) * panelWidth, 12 + Math.floor(index / 2) * panelHeight),
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="12" fill="#111827">
<title>Siterig and its peers. Shorter bars are better.</title>
<rect width="${width}" height="${height}" fill="#fff"/>
${drawn.join('\n')}
</svg>
`;
}
