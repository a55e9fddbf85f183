import { ANSWER, type Answer, COMMAND, type Command } from './protocol';

const MOST_DIALOGS = 5;
const LONGEST_MESSAGE = 300;

/** The page can forge the answer, so only what has the right shape is kept, and it is capped. */
function parseAnswer(text: string): Answer {
  const { pending, steps, dialogs, popup } = JSON.parse(text) as Answer;
  return {
    pending: { ...pending },
    steps: Number(steps),
    dialogs: dialogs.slice(0, MOST_DIALOGS).map(({ kind, message, accepted }) => ({
      kind: kind === 'confirm' || kind === 'prompt' ? kind : 'alert',
      message: String(message).slice(0, LONGEST_MESSAGE),
      accepted: accepted === true,
    })),
    popup: typeof popup === 'string' ? popup : undefined,
  };
}

export function askHooks(command: Command): Answer {
  let answer: Answer = { pending: {}, steps: 0, dialogs: [] };
  const receive = (event: Event): void => {
    answer = parseAnswer((event as CustomEvent<string>).detail);
  };
  window.addEventListener(ANSWER, receive);
  window.dispatchEvent(new CustomEvent(COMMAND, { detail: JSON.stringify(command) }));
  window.removeEventListener(ANSWER, receive);
  return answer;
}
