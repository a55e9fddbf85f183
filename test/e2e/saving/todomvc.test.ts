import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installApp, useRig } from '../../harness';
import { call, scriptModel } from '../../stand-ins';
import { useAccount } from '../bridge/use-account';
import { Screen, step } from '../ui/screen';

const rig = useRig();
const folder = join(installApp('peer-pages'), 'node_modules/todomvc/examples/react');
const sources = ['index.html', 'js/app.jsx', 'js/todoItem.jsx', 'js/footer.jsx'];
const stylesheet = 'bower_components/todomvc-common/base.css';
const original = (file) => readFileSync(join(folder, file), 'utf8');
const todos = (tab) =>
  tab.page.evaluate(() => JSON.parse(localStorage['react-todos']).map(({ title }) => title));
const argumentsOf = (titles) =>
  Object.fromEntries(titles.map((title, index) => [`todo_${index + 1}`, title]));

/** The app's own sources with new ids and classes, and with wrappers that differ for each seed. */
function shuffled(seed) {
  let state = seed * 7919;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const names =
    'todoapp new-todo todo-list toggle-all clear-completed todo-count filters header main footer info view toggle destroy edit';
  const renamed = new Map(names.split(' ').map((name) => [name, `x${random(1e9).toString(36)}`]));
  const rename = (whole, before, name) => (renamed.has(name) ? before + renamed.get(name) : whole);
  const wrap = (element) => {
    const tags = Array.from({ length: random(4) }, () => ['div', 'span'][random(2)]);
    return tags.reduce((inner, tag) => `<${tag}>${inner}</${tag}>`, element);
  };
  const files = sources.map((file) => [
    `/${file}`,
    original(file)
      .replace(/(id="|className="|getElementById\(')([\w-]+)/g, rename)
      .replace(/<input\s.*?\/>|<label .*?<\/label>|<a\s+href="#.*?<\/a>/gs, wrap),
  ]);
  const styles = original(stylesheet).replace(/([#.])([a-z][\w-]*)/g, rename);
  const routes = [...files, [`/${stylesheet}`, styles]];
  return Object.fromEntries(
    routes.map(([path, body]) => [path, { body, headers: { 'cache-control': 'no-store' } }]),
  );
}

test('the TodoMVC task, saved once from a turn, replays in one call however the app is shuffled', {
  timeout: 400_000,
}, async () => {
  const site = await rig.serve({ '/blank': '<p>Blank</p>' }, folder);
  const tab = await rig.open(site.url('/blank'));
  const titles = ['Buy milk', 'Walk the dog', 'Pay rent', 'Call Ann'];
  const steps = [
    ...titles.map((value) => step('fill', 'What needs to be done', { value, submit: true })),
    step('click', 'checkbox Buy milk'),
    step('click', 'checkbox Pay rent'),
    step('click', 'link Active'),
    step('click', 'link All'),
    step('click', 'Clear completed'),
  ];
  const { chat, model } = await scriptModel(rig, [
    call('navigate', { url: site.url('/index.html') }),
    call('wait_for', { text: 'todos' }),
    call('batch', { steps }),
    'Done.',
  ]);
  const { calls } = await chat.send('Do the task', tab);
  expect(calls.map(({ status }) => status)).toEqual([undefined, undefined, undefined]);
  expect(await todos(tab)).toEqual(['Walk the dog', 'Call Ann']);

  const sidebar = await Screen.open(rig, 'sidepanel', tab);
  await sidebar.press('Save as action');
  await sidebar.type('Name', 'Plan day');
  for (const [index, title] of titles.entries())
    await sidebar.type(`Argument for "${title}"`, `todo_${index + 1}`);
  await sidebar.shows('in row {{todo_3}}', '.review');
  await sidebar.press('Save');
  await sidebar.shows('Type /plan_day');
  await tab.page.bringToFront();

  async function replay(label, run) {
    await tab.page.goto(site.url('/blank'));
    await tab.page.evaluate(() => localStorage.clear());
    const fresh = ['Tea', 'Write <b>', 'Mend {{it}}', 'Sleep'].map((title) => `${title} ${label}`);
    await run(argumentsOf(fresh));
    expect(await todos(tab), label).toEqual([fresh[1], fresh[3]]);
  }

  await replay('chat', async (args) => {
    model.script(call('plan_day', args), 'Done.');
    expect((await chat.send('Again', tab)).calls).toMatchObject([{ decision: 'allowed once' }]);
  });
  await replay('MCP', async (args) => {
    const account = useAccount();
    await account.pair((code) => rig.background.pair(code));
    await rig.background.setMode(tab.origin, 'plan_day', 'auto');
    const session = await account.mcp();
    await tab.page.bringToFront();
    const result = await session.call('call_action', { name: 'plan_day', args });
    expect(result.text).toContain('Every step ran');
  });
  for (let seed = 1; seed <= 20; seed++) {
    Object.assign(site.routes, shuffled(seed));
    await replay(`${seed}`, (args) => tab.run('plan_day', args));
    expect(await tab.page.$('#new-todo, #todo-list, .toggle')).toBeNull();
  }
});
