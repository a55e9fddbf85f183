import type { Chart } from '../scene';
import { catchInstance } from './catch-instance';

type ChartJs = {
  canvas: Element;
  options: { plugins?: { title?: { display?: boolean; text?: string | string[] } } };
  data: {
    labels?: unknown[];
    datasets: { label?: string; data: unknown[] | Record<string, unknown> }[];
  };
  isDatasetVisible(index: number): boolean;
  getDataVisibility(index: number): boolean;
};

export function openChartJs(surface: Element): Chart | undefined {
  if (!('$chartjs' in surface)) return undefined;
  const chart = catchInstance<ChartJs>(
    (candidate) => candidate.canvas === surface && 'isDatasetVisible' in candidate,
    () => {
      // A chart listens to whichever of these its options name.
      for (const type of ['mouseout', 'mousemove']) surface.dispatchEvent(new MouseEvent(type));
    },
  );
  if (!chart) return undefined;

  const { labels = [], datasets } = chart.data;
  const title = chart.options.plugins?.title;
  return {
    level: 'data',
    library: 'Chart.js',
    title: title?.display ? [title.text].flat().join(' ') : '',
    points: datasets.flatMap(({ label: series, data }, seriesIndex) =>
      Object.entries(data).map(([key, value], index) => ({
        series: series ?? `Series ${seriesIndex + 1}`,
        label: Array.isArray(data) ? [labels[index]].flat().join(' ') : key,
        value,
        hidden: !chart.isDatasetVisible(seriesIndex) || !chart.getDataVisibility(index),
      })),
    ),
  };
}
