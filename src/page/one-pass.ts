let answers: Map<unknown, Map<Node, unknown>> | undefined;

/** Runs synchronous code that only reads the page, so that no answer about it can go stale. */
export function inOnePass<Result>(read: () => Result): Result {
  if (answers) return read();
  answers = new Map();
  try {
    return read();
  } finally {
    answers = undefined;
  }
}

/** Within a pass, `ask` is asked once about each node. */
export function oncePerPass<Subject extends Node, Answer>(
  ask: (subject: Subject) => Answer,
): (subject: Subject) => Answer {
  return (subject) => {
    if (!answers) return ask(subject);
    const known = answers.get(ask) ?? new Map<Node, unknown>();
    answers.set(ask, known);
    if (!known.has(subject)) known.set(subject, ask(subject));
    return known.get(subject) as Answer;
  };
}
