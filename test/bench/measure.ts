export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Milliseconds that `work` takes. */
export async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function round(value) {
  return Number(value.toPrecision(3));
}

/** Prints rows of like keys as a Markdown table, ready for docs/performance.md. */
export function printTable(title, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value) =>
    typeof value === 'number' && !Number.isInteger(value) ? round(value) : (value ?? '');
  const line = (cells) => `| ${cells.join(' | ')} |`;
  const body = rows.map((row) => line(columns.map((column) => cell(row[column]))));
  console.log(
    [`\n### ${title}\n`, line(columns), line(columns.map(() => '---')), ...body].join('\n'),
  );
}
