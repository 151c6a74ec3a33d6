import { isRendered, matches } from '../../engine/dom';
import { PASSWORD, TEXT_FIELD } from './kinds';

const SUBMITS = 'input:not([type=button],[type=reset]),button:not([type=button],[type=reset])';

/** What a form sends that a browser may have filled in: a password, the name before it, and any other autofill. */
export function prefilledFields(sender: Element): Element[] {
  const { form } = sender as Partial<HTMLInputElement>;
  if (!form || !matches(sender, SUBMITS)) return [];
  const fields = [...form.querySelectorAll<HTMLInputElement>(TEXT_FIELD)].filter(isRendered);
  const isSignIn = fields.length <= 3 && fields.filter((field) => matches(field, PASSWORD)).length === 1;
  return fields.filter(
    (field) => matches(field, ':read-write') && (matches(field, ':autofill') || (isSignIn && field.value)),
  );
}
