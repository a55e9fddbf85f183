import { queryAll } from '../../../page/composed-tree';
import { referencedBy } from '../../../page/labels';
import { inWords } from '../../../page/locator';
import { visibleText } from '../../../page/names';
import { refOf } from '../../../page/refs';
import { isSecret } from '../../../page/secrets';

const MOST_PROBLEMS = 10;
const LONGEST_MESSAGE = 200;

function pageMessageOf(field: Element): string {
  const attribute = field.hasAttribute('aria-errormessage')
    ? 'aria-errormessage'
    : 'aria-describedby';
  return referencedBy(field, attribute)
    .map((note) => visibleText(note, LONGEST_MESSAGE))
    .join(' ');
}

/** Why a field is not acceptable as it stands, if it is not. */
export function problemOf(field: Element): string | undefined {
  const { willValidate, validity, validationMessage, value } = field as HTMLInputElement;
  if (field.ariaInvalid === 'true') return pageMessageOf(field) || 'marked invalid';
  if ((willValidate && validity.valueMissing) || (field.ariaRequired === 'true' && value === '')) {
    return 'required and empty';
  }
  if (!willValidate || validity.valid) return undefined;
  // The browser's message may quote the value.
  return isSecret(field) ? 'invalid' : validationMessage;
}

export function listProblems(fields: Iterable<Element>): string {
  const problems = [...fields].flatMap((field) => {
    const problem = problemOf(field);
    return problem ? `[${refOf(field)}] ${inWords(field)}: ${problem}` : [];
  });
  const more = problems.length - MOST_PROBLEMS;
  return problems.slice(0, MOST_PROBLEMS).join('; ') + (more > 0 ? `; and ${more} more` : '');
}

export function fieldsIn(form: Element): Element[] {
  return queryAll('input, select, textarea, [aria-invalid]', form).filter((field) =>
    field.checkVisibility(),
  );
}
