import { median } from '../measure';
import { byTool, inTurn, timed, tokensIn } from './sample';

const todos = ['Buy milk', 'Walk the dog', 'Pay rent', 'Call Ann'];

function named(selector, role, name) {
  return {
    selector,
    siterig: `\\[(e\\d+)\\]${role === 'link' ? '' : ` ${role} "`}${name}`,
    devtools: `uid=(\\S+) ${role} "${name}`,
  };
}

const field = named('#new-todo', 'textbox', 'What needs');

function checkboxOf(index) {
  return {
    selector: `#todo-list li:nth-child(${index + 1}) .toggle`,
    siterig: `\\[(e\\d+)\\] checkbox.*${todos[index]}`,
    devtools: `uid=(\\S+) checkbox.*\\n.*${todos[index]}`,
  };
}

/** Keeps what a tool has shown, from which it takes its refs, and what the steps have cost. */
function session(tool) {
  const run = { shown: '', milliseconds: 0 };
  run.step = async (work) => {
    const result = await timed(work);
    run.shown += `\n${result.text}`;
    run.milliseconds += result.milliseconds;
    return result;
  };
  run.click = (target) => run.step(() => tool.click(target, run.shown));
  return run;
}

/** Opens TodoMVC, adds four items, ticks two, filters twice and clears, seeing each result. */
async function doTask(tool, pages, toggles) {
  await tool.open(pages.at('/reset'));
  const run = session(tool);
  await run.step(() => tool.visit(pages.todos));
  // The app compiles its own source after it has loaded, and a tool that looked too soon looks again.
  while (!run.shown.includes('What needs')) await run.step(tool.read);
  for (const todo of todos) await run.step(() => tool.enter(field, run.shown, todo));
  const task = () => ({ milliseconds: run.milliseconds, tokens: tokensIn(run.shown) });
  await run.click(checkboxOf(0));
  await run.click(checkboxOf(2));
  await run.click(named('a[href="#/active"]', 'link', 'Active'));
  await run.click(named('a[href="#/"]', 'link', 'All'));
  await run.click(named('#clear-completed', 'button', 'Clear completed'));
  const cost = task();
  const left = await tool.read();
  if (todos.some((todo, index) => left.includes(todo) !== (index % 2 === 1))) {
    throw new Error(`${tool.name} did not do the task:\n${left}`);
  }
  run.shown += left;
  const clicks = [];
  for (let count = 0; count < toggles; count++) {
    clicks.push(await run.click({ ...checkboxOf(1), selector: checkboxOf(0).selector }));
  }
  return { ...cost, clicks, shown: run.shown };
}

/** Whether a result that comes late is in the answer of the click that caused it. */
async function seesLateResults(tool, pages) {
  const run = session(tool);
  await run.step(() => tool.visit(pages.at('/late')));
  const timer = await run.click(named('#timer', 'button', 'Timer'));
  const request = await run.click(named('#request', 'button', 'Request'));
  return {
    timer: timer.text.includes('Timer done'),
    request: request.text.includes('Request done'),
  };
}

export async function measureActing(tools, pages, { repeats }) {
  const runs = byTool(tools, () => []);
  const late = {};
  // The first round warms each tool up, and is not counted.
  for (let round = 0; round <= repeats; round++) {
    for (const tool of inTurn(tools, round)) {
      const run = await doTask(tool, pages, 4);
      if (round > 0) runs[tool.name].push(run);
      if (round === repeats) late[tool.name] = await seesLateResults(tool, pages);
    }
  }
  return byTool(tools, ({ name }) => {
    const clicks = runs[name].flatMap((run) => run.clicks);
    return {
      click: median(clicks.map(({ milliseconds }) => milliseconds)),
      clickTokens: median(clicks.map(({ text }) => tokensIn(text))),
      task: median(runs[name].map(({ milliseconds }) => milliseconds)),
      taskTokens: median(runs[name].map(({ tokens }) => tokens)),
      shown: runs[name][0].shown,
      ...late[name],
    };
  });
}

/** What a client sends a model of the tools, on an ordinary page. */
export async function definitionTokens(tool, url) {
  await tool.open(url);
  const { tools } = await tool.client.listTools();
  return tokensIn(
    JSON.stringify(
      tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    ),
  );
}
