import { Blocked } from './outcomes';
import { hasOpenRequest, mayYetAnswer } from './requests';

/** Blocked until the matches are new, or the page has had its chance and has left them as they were. */
export type OldMatches = (found: Element[], isLastLook: boolean) => true | Blocked;

const textOf = (elements: Element[]): string => elements.map(({ textContent }) => textContent).join('\n');

/** `elements` met a wait even before the action that it follows, as the results of an earlier search do. */
export function watchOldMatches(elements: Element[]): OldMatches {
  const text = textOf(elements);
  return (found, isLastLook) =>
    textOf(found) !== text ||
    (!hasOpenRequest() && (isLastLook || !mayYetAnswer() || found.some((one, at) => one !== elements[at]))) ||
    new Blocked(() => 'as it was before the action, with a request unanswered,');
}
