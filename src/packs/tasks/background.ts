import { z } from 'zod';
import type { BackgroundContext } from '../../action/background-context';
import { defineAction, definePack } from '../../action/define';
import { Refusal } from '../../action/status';

const saveTask = defineAction({
  name: 'save_task',
  description: "Add a task to the person's list.",
  effect: 'write',
  input: z.object({
    title: z.string().trim().min(1).max(200).describe('Short title.'),
    note: z.string().default('').describe('Details or findings.'),
  }),
  prepare: ({ title, note }, { tasks }: BackgroundContext) => ({
    summary: `Save the task “${title}”`,
    undoable: true,
    async commit({ narrate, onUndo }) {
      const { id } = await tasks.add(title, note);
      onUndo({ kind: 'action', pack: 'tasks', action: 'unsave_task', input: { id } });
      narrate(`Saved “${title}”.`);
      return `Saved the task “${title}”.`;
    },
  }),
});

const unsaveTask = defineAction({
  name: 'unsave_task',
  description: 'Take back save_task.',
  effect: 'write',
  input: z.object({ id: z.string() }),
  async prepare({ id }, { tasks }: BackgroundContext) {
    const task = (await tasks.list()).find((candidate) => candidate.id === id);
    if (!task || task.done) {
      const since = task ? 'ticked off' : 'deleted';
      throw new Refusal('FAILED_PRECONDITION', `The task has since been ${since}.`);
    }
    return { summary: `Remove “${task.title}”`, commit: () => tasks.remove(id).then(() => null) };
  },
});

const listTasks = defineAction({
  name: 'list_tasks',
  description: "List the person's tasks.",
  effect: 'read',
  input: z.object({}),
  async run(_, { tasks }: BackgroundContext) {
    return (await tasks.list()).map(({ title, note, done, createdAt }) => ({
      title,
      note,
      done,
      saved: new Date(createdAt).toISOString(),
    }));
  },
});

export default definePack({
  name: 'tasks',
  description: 'Your task list in the sidebar.',
  runsIn: 'background',
  offPage: true,
  actions: [saveTask, listTasks],
  unlisted: [unsaveTask],
});
