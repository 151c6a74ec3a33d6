import { Blocked } from './outcomes';
import { hooks } from './page-hooks';
import { now } from './timing';

/** How long a page may take to begin its answer, as a search box that waits for a pause in typing does. */
const BEGIN_MS = 500;
/** How long it may take to draw a response, or to follow it with another request. */
const DRAW_MS = 150;

/** Blocked until the matches are new, or the page has had its chance and has left them as they were. */
export type OldMatches = (found: Element[], isLastLook: boolean) => true | Blocked;

// Runs that act take turns, so these are always the last action's.
const requests = new Set<number>();
let quietAt = 0;

hooks.on('requestBegan', (id) => void (now() < quietAt && requests.add(id)));
hooks.on('requestEnded', (id) => {
  if (requests.delete(id)) quietAt = Math.max(quietAt, now() + DRAW_MS);
});

const textOf = (elements: Element[]): string => elements.map(({ textContent }) => textContent).join('\n');

/** `elements` met a wait even before the action that it follows, as the results of an earlier search do. */
export function watchOldMatches(elements: Element[]): OldMatches {
  const text = textOf(elements);
  requests.clear();
  quietAt = now() + BEGIN_MS;
  hooks.send('watchRequests', null);
  return (found, isLastLook) =>
    textOf(found) !== text ||
    (!requests.size && (isLastLook || now() > quietAt || found.some((one, at) => one !== elements[at]))) ||
    new Blocked(() => 'as it was before the action, with a request unanswered,');
}
