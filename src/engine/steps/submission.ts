import { describe } from '../dom';
import { Failure } from '../outcomes';
import type { Reader } from '../query/reader';

/** Sends input that should submit a form, and fails if the browser's own validation holds the form back. */
export async function submitting<Result>(
  reader: Reader,
  form: HTMLFormElement | null | undefined,
  send: () => Promise<Result>,
): Promise<Result> {
  if (!form) return send();
  const root = form.getRootNode();
  const types = ['click', 'keypress', 'invalid', 'submit'];
  let cause: Event | undefined;
  let invalid: HTMLInputElement | undefined;
  let isSubmitted = false;
  const note = (event: Event): void => {
    if (event.type === 'submit') isSubmitted = true;
    else if (event.type !== 'invalid') cause = event;
    // The page's own `checkValidity` fires this too, but not as the default action of our input.
    else if (cause && !cause.defaultPrevented) invalid ??= event.target as HTMLInputElement;
  };
  for (const type of types) root.addEventListener(type, note, true);
  const result = await send().finally(() =>
    types.forEach((type) => root.removeEventListener(type, note, true)),
  );
  if (!invalid || isSubmitted || cause!.defaultPrevented) return result;
  const why = reader.privacyOf(invalid) === 'unmask' ? invalid.validationMessage : 'not valid';
  throw new Failure(`the form was not submitted, because of ${describe(invalid)}: ${why}`);
}
