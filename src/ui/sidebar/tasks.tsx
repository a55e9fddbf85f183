import { ListChecks, Trash2 } from 'lucide-react';
import { type ReactNode, useId } from 'react';
import type { Task } from '../../action/background-context';
import { background } from '../../commands/client';
import { Button } from '../kit/button';
import { Confirm } from '../kit/confirm';
import { Empty } from '../kit/empty';
import { Notice } from '../kit/notice';
import { Time } from '../kit/time';
import { useAttempt } from '../kit/use-attempt';

function TaskRow({ task: { id, title, note, createdAt, done } }: { task: Task }): ReactNode {
  const attempt = useAttempt();
  const boxId = useId();
  return (
    <li className="task">
      <input
        id={boxId}
        type="checkbox"
        checked={done}
        onChange={() => attempt.run(() => background.tickTask(id, !done))}
      />
      <div className="grow">
        <label htmlFor={boxId}>{title}</label>
        {note && <p dir="auto">{note}</p>}
        <p className="muted small">
          <Time at={createdAt} />
        </p>
        <Notice tone="error">{attempt.error}</Notice>
      </div>
      <Confirm
        question="Delete this task?"
        consequence={title}
        verb="Delete"
        onConfirm={() => attempt.run(() => background.deleteTask(id))}
      >
        <Button small look="quiet" icon={Trash2} label={`Delete ${title}`} />
      </Confirm>
    </li>
  );
}

export function Tasks({ tasks }: { tasks: Task[] }): ReactNode {
  if (tasks.length === 0) {
    return (
      <Empty icon={ListChecks} title="No tasks">
        Ask the model to save something for later, and it is kept here.
      </Empty>
    );
  }
  return (
    <ul className="card rows">
      {tasks
        .toSorted((one, other) => other.createdAt - one.createdAt)
        .map((task) => (
          <TaskRow key={task.id} task={task} />
        ))}
    </ul>
  );
}
