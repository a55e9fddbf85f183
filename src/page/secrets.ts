import { labelsOf } from './labels';
import { isField } from './roles';

const secretAutocomplete = /(^|\s)(cc-(number|csc|exp)|one-time-code|(current|new)-password)/i;

/** For fields that do not declare what they hold. */
const secretWords =
  /\b(pass ?(word|wd|code|phrase)|pwd|pin|t?otp|2fa|mfa|cv[cvn]2?|csc|(card|cc) ?(number|num|no)|(credit|debit) ?card|(security|verification|one time|auth(entication|enticator)?|sms) ?code)\b/i;

const typedInputs = new Set(['text', 'tel', 'number', 'month']);

/** A library that is loaded later has its own copy of this file, and must know the same fields. */
const world = globalThis as { siterigSecretFields?: WeakSet<Element> };
world.siterigSecretFields ??= new WeakSet();

/** A "show password" button changes a field's type, and its value is a secret still. */
const everSecret = world.siterigSecretFields;

function looksSecret(field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement): boolean {
  if (field.type === 'password') return true;
  // Pages put "new-password" on a combobox to keep the browser's own suggestions away.
  if (field.getAttribute('role') === 'combobox') return false;
  if (secretAutocomplete.test(field.getAttribute('autocomplete') ?? '')) return true;
  if (!(field instanceof HTMLInputElement && typedInputs.has(field.type))) return false;
  if (field.maxLength === 1 && isBoxOfCode(field)) return true;
  const masking = getComputedStyle(field).getPropertyValue('-webkit-text-security');
  if (masking && masking !== 'none') return true;
  const words = [field.name, field.id, field.placeholder, field.ariaLabel, ...labelWordsOf(field)];
  return namesSecret(words.join(', '));
}

/** A code is often typed into a row of boxes, of which at most the first says so. */
function isBoxOfCode(box: Element): boolean {
  const count =
    box.parentElement?.parentElement?.querySelectorAll('input[maxlength="1"]').length ?? 0;
  return count >= 4 && count <= 8;
}

function namesSecret(words: string): boolean {
  return secretWords.test(words.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_-]/g, ' '));
}

function labelWordsOf(field: Element): (string | null)[] {
  return labelsOf(field).map((label) => label.textContent);
}

/** A password, card or one-time-code field. Its value goes in no result, log or picture. */
export function isSecret(element: Element): boolean {
  if (everSecret.has(element)) return true;
  if (!isField(element) || !looksSecret(element)) return false;
  everSecret.add(element);
  return true;
}

/** A form sent by GET puts its secret fields in the address. */
export function withoutSecrets(url: string): string {
  return url.replace(/([?&#])([^=&#?]+)=[^&#]+/g, (pair, start: string, name: string) =>
    namesSecret(name) ? `${start}${name}=…` : pair,
  );
}
