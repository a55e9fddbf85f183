import { limits } from '../../action/limits';
import { hook } from '../hook';
import {
  beginWatch,
  describeWatch,
  endWatch,
  idleWatch,
  isWatchedWork,
  resumeWatch,
} from './causes';
import { ANSWER, type Answer, COMMAND, type Command } from './protocol';
import { hookWork } from './work-hooks';

/** Set while an act is under way. At other times dialogs and pop-ups are the person's business. */
let act: (Pick<Answer, 'dialogs' | 'popup'> & { dialog?: string }) | undefined;

/** If the extension is unloaded in mid-act, no end comes, and the person must get their dialogs back. */
let actExpiry = 0;

function hookDialogs(): void {
  for (const kind of ['alert', 'confirm', 'prompt'] as const) {
    hook(window, kind, (proceed, [message = '', suggestion = '']) => {
      if (!act || performance.now() > actExpiry) return proceed();
      // The answer was given for this act's question, not for one that the page asks meanwhile.
      const reply = isWatchedWork() && act.dialog !== 'dismiss' ? act.dialog : undefined;
      const accepted = reply === 'accept' || (kind === 'prompt' && reply !== undefined);
      act.dialogs.push({ kind, message: String(message), accepted });
      if (kind === 'alert') return undefined;
      if (kind === 'confirm') return accepted;
      return reply === 'accept' ? String(suggestion) : (reply ?? null);
    });
  }
}

/** A pop-up would be blocked or would take the focus, so the background opens it instead. */
function hookPopups(): void {
  hook(window, 'open', (proceed, [address = '', target = '_blank']) => {
    const staysInTab = /^_(self|top|parent)$/i.test(target) || (target && target in frames);
    if (!act || !isWatchedWork() || staysInTab) return proceed();
    act.popup = String(address) && URL.parse(address, document.baseURI)?.href;
    return null;
  });
}

function obey(command: Command): void {
  if (command.do === 'begin') {
    act = {
      dialogs: [],
      ...(command.joins && act),
      ...(command.dialog && { dialog: command.dialog }),
    };
    actExpiry = performance.now() + limits.callMilliseconds;
    if (command.joins) resumeWatch();
    else beginWatch();
  }
  if (command.do === 'resume') resumeWatch();
  if (command.do === 'idle') idleWatch();
  const answer: Answer = { ...describeWatch(), dialogs: act?.dialogs ?? [], popup: act?.popup };
  dispatchEvent(new CustomEvent(ANSWER, { detail: JSON.stringify(answer) }));
  if (command.do === 'end') {
    act = undefined;
    endWatch();
  }
}

export function hookSettling(): void {
  hookWork();
  hookDialogs();
  hookPopups();
  addEventListener(COMMAND, (event) => obey(JSON.parse((event as CustomEvent<string>).detail)));
  // The load counts as an act, so that a page can be read once its first data has come.
  if (document.readyState === 'loading') beginWatch();
}
