import { beforeAll, describe, expect, test } from 'vitest';
import { buildApp, useRig } from '../../harness';
import { opener } from './acting';

const rig = useRig();
let site: Awaited<ReturnType<typeof rig.serve>>;
beforeAll(async () => {
  site = await rig.serve({}, buildApp('widgets'));
});

async function open(name, ready) {
  const tab = await opener(rig)(site.url(`/${name}.html`));
  await tab.run('wait_for', { text: ready, seconds: 25 });
  return tab;
}

test.each(['react', 'vue', 'lit'])('a %s form is filled and sent in one batch', async (name) => {
  const tab = await open(name, 'Submit');
  await tab.run('batch', {
    steps: [
      { action: 'fill', on: 'Name', args: { value: 'Ada' } },
      { action: 'fill', on: 'Plan', args: { value: 'Professional' } },
      { action: 'fill', on: 'Agree', args: { value: true } },
      { action: 'click', args: { ref: await tab.ref('Submit') } },
    ],
  });
  expect(await tab.state('state.sent')).toBe('Ada pro');
});

test('a React input that keeps its value is refused', async () => {
  const tab = await open('react', 'Submit');
  expect(await tab.refused('fill', 'Frozen', { value: 'B' })).toContain('rejects');
});

test('react-select takes one option, several, and one that it must search for', async () => {
  const tab = await open('react', 'Submit');
  await tab.on('fill', 'combobox Home', { value: 'Guinea' });
  await tab.on('fill', 'combobox Visited', { value: ['Norway', 'France'] });
  await tab.on('fill', 'combobox Wish', { value: 'Germany' });
  expect(await tab.refused('fill', 'combobox Home', { value: 'Guin' })).toContain(
    '"Guinea-Bissau"',
  );
  await tab.on('fill', 'combobox Visited', { value: ['Norway', 'France', 'Germany'] });
  expect(await tab.state('state')).toMatchObject({
    home: 'Guinea',
    visited: ['Norway', 'France', 'Germany'],
    wish: 'Germany',
  });
});

describe.each(['mui', 'antd'])('%s', (name) => {
  test('selects and an autocomplete take their options', async () => {
    const tab = await open(name, 'Actions');
    await tab.on('fill', 'combobox Home', { value: 'Norway' });
    await tab.on('fill', 'combobox Visited', { value: ['Germany', 'Guinea'] });
    await tab.on('fill', 'combobox Wish', { value: 'Guinea' });
    expect(await tab.refused('fill', 'combobox Home', { value: 'Mars' })).toContain('"Germany"');
    expect(await tab.refused('fill', 'combobox Wish', { value: 'Mars' })).toContain('no option');
    expect(await tab.state('state')).toMatchObject({
      home: 'Norway',
      visited: ['Germany', 'Guinea'],
      wish: 'Guinea',
    });
  });

  test('a date picker, a slider, a switch and a menu are worked', async () => {
    const tab = await open(name, 'Actions');
    await tab.on('fill', 'Volume', { value: 73 });
    await tab.on('fill', 'Alerts', { value: true });
    expect(await tab.on('click', 'Actions')).toContain('Archive');
    await tab.on('click', 'Archive');
    await tab.on('fill', 'Departure', { value: '2027-03-09' });
    expect(await tab.state('state')).toMatchObject({
      departure: '2027-03-09',
      volume: 73,
      alerts: true,
      archived: true,
    });
  });
});

test.each([
  ['dnd-kit', 'react', 'state.order'],
  ['SortableJS', 'plain', 'widgets.list.toArray()'],
])('a %s list is sorted by dragging, down and up', async (_, name, order) => {
  const tab = await open(name, 'Rest');
  await tab.on('drag', 'Wash', { to: await tab.ref('Shop') });
  expect(await tab.state(order)).toEqual(['Cook', 'Shop', 'Wash', 'Rest']);
  expect(await tab.on('drag', 'Rest', { to: await tab.ref('Cook') })).toContain(
    'The order is now: "Rest", "Cook", "Shop", "Wash".',
  );
  expect(await tab.state(order)).toEqual(['Rest', 'Cook', 'Shop', 'Wash']);
});

test('IMask fields take bare values', async () => {
  const tab = await open('plain', 'Phone');
  await tab.on('fill', 'Phone', { value: '5551234567' });
  await tab.on('fill', 'Amount', { value: 1234.5 });
  expect(await tab.state('[widgets.phone.value, widgets.amount.typedValue]')).toEqual([
    '+1 (555) 123-4567',
    1234.5,
  ]);
});

test('AG Grid is edited, selected in, sorted and scrolled', async () => {
  const tab = await open('plain', 'Part 3');
  await tab.on('click', 'cell 20002', { double: true });
  await tab.on('fill', 'Input Editor', { value: 7, submit: true });
  await tab.on('click', 'checkbox Part 4');
  await tab.on('click', 'Stock');
  expect(
    await tab.state(
      '[widgets.grid.getDisplayedRowAtIndex(0).data, widgets.grid.getSelectedRows()[0].item]',
    ),
  ).toEqual([{ item: 'Part 2', stock: 7 }, 'Part 4']);
  expect(await tab.on('scroll', 'Part 5', { to: 'bottom' })).toContain('Part 9999');
});
