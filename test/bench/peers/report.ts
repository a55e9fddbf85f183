import { geometricMean, printTable, round } from '../measure';
import { byTool } from './sample';

const pair = (milliseconds, tokens) =>
  `${round(milliseconds)} / ${Math.round(tokens).toLocaleString('en')}`;

function target(measure, value, limit) {
  return {
    Measure: measure,
    Result: value,
    'At most': limit,
    Holds: value <= limit ? 'yes' : 'NO',
  };
}

function bestPeer(tools, valueFor) {
  return Math.min(...tools.filter(({ isPeer }) => isPeer).map(valueFor));
}

/** Each of these prints its tables, and returns its targets and its panels for the chart. */
export function reportReading(tools, readings) {
  const mean =
    (key, some = readings) =>
    (tool) =>
      geometricMean(some.map(({ figures }) => figures[tool.name][key]));
  const row = (Page, some) => ({
    Page,
    ...byTool(tools, (tool) => pair(mean('milliseconds', some)(tool), mean('tokens', some)(tool))),
  });
  printTable('Reading a whole page (ms / tokens)', [
    ...readings.map((each) =>
      row(`${each.page.name}${each.page.isTuned ? '' : ' (not tuned to)'}`, [each]),
    ),
    row('Geometric mean', readings),
  ]);
  printTable(
    'The first whole read after a load (ms)',
    readings.map(({ page, figures }) => ({
      Page: page.name,
      ...byTool(tools, ({ name }) => figures[name].fresh),
    })),
  );
  const panels = [
    { title: 'Reading a page: time', unit: 'ms', values: byTool(tools, mean('milliseconds')) },
    { title: 'Reading a page: tokens', unit: '', values: byTool(tools, mean('tokens')) },
  ];
  if (!readings.every(({ losses }) => losses)) return { panels, targets: [] };
  printTable(
    'What the outline loses',
    readings.map(({ page, losses }) => ({
      Page: page.name,
      'Controls that PW lists': losses.controls,
      Texts: losses.texts,
      ...Object.fromEntries(
        Object.entries(losses.lost).map(([name, lost]) => [
          name,
          lost.slice(0, 20).join('; ') || 'nothing',
        ]),
      ),
    })),
  );
  const fastest = ({ figures }) => bestPeer(tools, ({ name }) => figures[name].milliseconds);
  const ratios = (label, some) => {
    const of = (ratio) => geometricMean(some.map(ratio));
    return some.length === 0
      ? []
      : [
          target(
            `Reading time over the fastest peer's, ${label}`,
            of((each) => each.figures.Siterig.milliseconds / fastest(each)),
            1 / 2,
          ),
          target(
            `Reading tokens over PW's, ${label}`,
            of(({ figures }) => figures.Siterig.tokens / figures.PW.tokens),
            1 / 3,
          ),
        ];
  };
  const largest = readings.filter(({ page }) => page.name === 'Python contents');
  const targets = [
    ...ratios('all pages', readings),
    ...ratios(
      'pages not tuned to',
      readings.filter(({ page }) => !page.isTuned),
    ),
    target(
      'Texts and controls lost',
      readings.flatMap(({ losses }) => losses.lost.Siterig).length,
      0,
    ),
    ...largest.map((each) =>
      target(
        `First read_page of the largest page (${round(each.figures.Siterig.first)} ms) over the fastest peer`,
        each.figures.Siterig.first / fastest(each),
        1 / 20,
      ),
    ),
  ];
  return { panels, targets };
}

export function reportActing(tools, acting, definitions) {
  const of = (key) => (tool) => acting[tool.name][key];
  const row = (Measure, valueFor) => ({ Measure, ...byTool(tools, valueFor) });
  printTable('Acting and seeing the result (ms / tokens)', [
    row('Click a checkbox', (tool) => pair(of('click')(tool), of('clickTokens')(tool))),
    row('The 10-step task', (tool) => pair(of('task')(tool), of('taskTokens')(tool))),
    row('Sees a result after a 300 ms timer', (tool) => (of('timer')(tool) ? 'yes' : 'no')),
    row('Sees a result after an 800 ms request', (tool) => (of('request')(tool) ? 'yes' : 'no')),
    row('Tool definitions, tokens', ({ name }) => definitions[name]),
  ]);
  const { Siterig } = acting;
  const over = (measure, key, limit) =>
    target(
      `${measure} over the best peer setting's`,
      Siterig[key] / bestPeer(tools, of(key)),
      limit,
    );
  return {
    panels: [
      { title: 'The 10-step task: time', unit: 'ms', values: byTool(tools, of('task')) },
      { title: 'The 10-step task: tokens', unit: '', values: byTool(tools, of('taskTokens')) },
      { title: 'Click and see the result: time', unit: 'ms', values: byTool(tools, of('click')) },
      { title: 'Tool definitions: tokens', unit: '', values: definitions },
    ],
    targets: [
      ...(tools.some(({ isPeer }) => isPeer)
        ? [
            over('Click time', 'click', 1 / 3),
            over('Task time', 'task', 1 / 2),
            over('Task tokens', 'taskTokens', 1 / 3),
          ]
        : []),
      target(
        'Late results missed',
        [Siterig.timer, Siterig.request].filter((seen) => !seen).length,
        0,
      ),
      target('Tool definitions, tokens', definitions.Siterig, 2000),
    ],
  };
}

export function reportGrowth(scaling, { before, after }) {
  printTable(
    'Reading a table (ms)',
    Object.entries(scaling).map(([Tool, { small, large }]) => ({
      Tool,
      '2,500 elements': small,
      '25,000 elements': large,
    })),
  );
  printTable(
    'Heap after garbage collection (kB)',
    ['page', 'background'].map((Heap) => ({
      Heap,
      Before: Math.round(before[Heap]),
      'After 1,000 reads': Math.round(after[Heap]),
    })),
  );
  const growth = (after.page + after.background) / (before.page + before.background);
  return {
    panels: [],
    targets: [
      target('Time for ten times the elements', scaling.Siterig.large / scaling.Siterig.small, 12),
      target('Heap after 1,000 reads over before (5% is noise)', growth, 1.05),
    ],
  };
}
