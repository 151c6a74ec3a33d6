import { Blocked } from './outcomes';
import { hasOpenRequest, mayYetAnswer } from './requests';

/** Blocked until the matches are new, or the page has had its chance and has left them as they were. */
export type OldMatches = (isLastLook: boolean) => true | Blocked;

const textOf = (elements: Element[]): string => elements.map(({ textContent }) => textContent).join('\n');

/** `old` was there even before the action, as the results of an earlier search are. */
export function watchOldMatches(old: Element[], findAgain: () => Element[]): OldMatches {
  const text = textOf(old);
  return (isLastLook) => {
    const found = findAgain();
    return (
      textOf(found) !== text ||
      (!hasOpenRequest() && (isLastLook || !mayYetAnswer() || found.some((one, at) => one !== old[at]))) ||
      new Blocked(() => 'as it was before the action, with a request unanswered,')
    );
  };
}
