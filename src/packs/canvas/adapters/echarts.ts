import type { Chart, ChartPoint } from '../scene';
import { catchInstance } from './catch-instance';

type Series = {
  name: string;
  seriesIndex: number;
  /** The data after datasets and encodings are resolved, and before any zoom filters it. */
  getRawData(): {
    dimensions: string[];
    count(): number;
    getName(index: number): string;
    get(dimension: string, index: number): number;
    getDimensionInfo(dimension: string): {
      type?: string;
      isCalculationCoord?: boolean;
      isExtraCoord?: boolean;
      ordinalMeta?: { categories: unknown[] };
    };
  };
};

type Model = {
  getSeries(): Series[];
  isSeriesFiltered(series: Series): boolean;
  getComponent(type: 'title'): { get(option: 'text'): string } | undefined;
};

type ECharts = { getDom(): Element; getModel(): Model | undefined };

function pointsOf(series: Series, model: Model): ChartPoint[] {
  const data = series.getRawData();
  const hidden = model.isSeriesFiltered(series);
  // A series without a name gets one that holds a null character.
  const name = series.name.includes('\0') ? `Series ${series.seriesIndex + 1}` : series.name;
  const dimensions = data.dimensions
    .map((dimension) => ({ dimension, ...data.getDimensionInfo(dimension) }))
    .filter(({ isCalculationCoord, isExtraCoord }) => !isCalculationCoord && !isExtraCoord);
  return Array.from({ length: data.count() }, (_, index) => {
    const label = data.getName(index);
    const values = dimensions.flatMap(({ dimension, type, ordinalMeta }) => {
      const value = data.get(dimension, index);
      if (type === 'time') return [new Date(value)];
      if (type !== 'ordinal') return [value];
      const category = ordinalMeta?.categories[value] ?? value;
      return String(category) === label ? [] : [category];
    });
    return { series: name, label, value: values.length === 1 ? values[0] : values, hidden };
  });
}

export function openECharts(surface: Element): Chart | undefined {
  if (!surface.getAttribute('_echarts_instance_')) return undefined;
  const model = catchInstance<ECharts>(
    (candidate) => 'getModel' in candidate && candidate.getDom?.() === surface,
    () => (surface.firstElementChild ?? surface).dispatchEvent(new MouseEvent('mouseout')),
  )?.getModel();
  return (
    model && {
      level: 'data',
      library: 'ECharts',
      title: model.getComponent('title')?.get('text') ?? '',
      points: model.getSeries().flatMap((series) => pointsOf(series, model)),
    }
  );
}
