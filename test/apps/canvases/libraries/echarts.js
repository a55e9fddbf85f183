import { BarChart } from 'echarts/charts';
import {
  DatasetComponent,
  GridComponent,
  LegendComponent,
  TitleComponent,
} from 'echarts/components';
import { init, use } from 'echarts/core';
import { CanvasRenderer, SVGRenderer } from 'echarts/renderers';

use([BarChart, DatasetComponent, GridComponent, LegendComponent, TitleComponent]);
use([CanvasRenderer, SVGRenderer]);

let count = 0;

export function mount(box, _, onHover) {
  const sourceWith = (value) => [
    ['Month', 'Sales', 'Costs'],
    ['Jan', value, 4],
    ['שלום', 20.5, 5],
    ['🎉', -3, 6],
  ];
  const chart = init(box, null, { renderer: count === 0 ? 'canvas' : 'svg' });
  chart.setOption({
    animation: false,
    title: { text: 'Takings' },
    legend: { selected: { Costs: false } },
    dataset: { source: sourceWith(10 + count++) },
    xAxis: { type: 'category' },
    yAxis: {},
    series: [{ type: 'bar' }, { type: 'bar' }],
  });
  chart.on('globalout', onHover);
  return { set: (value) => chart.setOption({ dataset: { source: sourceWith(value) } }) };
}
