import type { FrameContext } from '../../action/context';
import { Refusal } from '../../action/status';
import { isTextField } from '../../page/input/fields';
import { inWords } from '../../page/locator';
import { isSecret } from '../../page/secrets';
import { isVisible } from '../../page/visibility';
import { codeHosts } from './adapters/hosts';
import { openCode } from './code';
import type { Editor } from './editor';
import { openField } from './field';
import { editorsIn, focusedEditor, hasEditorInOtherFrame, textHolderOf } from './hosts';
import { openRich } from './rich/open';

export async function openEditor(host: HTMLElement, context: FrameContext): Promise<Editor> {
  if (isSecret(host)) {
    throw new Refusal(
      'PERMISSION_DENIED',
      'This field holds a secret, so its text is neither read nor edited. Use fill to set it.',
    );
  }
  if (!host.isConnected || !isVisible(host)) {
    throw new Refusal('FAILED_PRECONDITION', 'The editor is no longer shown. Read the page again.');
  }
  if (isTextField(host)) return openField(host);
  return host.matches(codeHosts) ? openCode(host, context) : openRich(host, context);
}

/** The editor that a call means: the one at its ref, the focused one, or the only one. */
export function chooseEditor(ref: string | undefined, context: FrameContext): HTMLElement {
  const element = ref ? context.elementOf(ref) : undefined;
  const named = element ? textHolderOf(element) : focusedEditor();
  if (named) return named;
  const editors = editorsIn(element);
  if (editors.length > 1) {
    const choices = editors
      .slice(0, 10)
      .map((host) => `\n[${context.refOf(host)}] ${inWords(host)}`);
    throw new Refusal(
      'INVALID_ARGUMENT',
      `There are ${editors.length} editors. Pass the ref of one:${choices.join('')}`,
    );
  }
  if (!ref && editors[0] && hasEditorInOtherFrame()) {
    throw new Refusal(
      'INVALID_ARGUMENT',
      'There are several editors, in different frames. Pass the ref of one, from read_page.',
    );
  }
  if (editors[0]) return editors[0];
  throw new Refusal(
    'NOT_FOUND',
    `${ref ? `[${ref}] is not an editor` : 'There is no editor here'}. Use read_page for other text.`,
  );
}
