/** The requests that the last action set off. Runs that act take turns, so there is only one such set. */
import { hooks } from './page-hooks';
import { now } from './activity/clock';

/** How long a page may take to begin its answer, as a search box that waits for a pause in typing does. */
const BEGIN_MS = 500;
/** How long it may take to draw a response, or to follow it with another request. */
const DRAW_MS = 150;

const open = new Set<number>();
let begunBy = 0;
let drawnBy = 0;

export const mayYetAnswer = (): boolean => now() < begunBy || now() < drawnBy;
export const hasOpenRequest = (): boolean => open.size > 0;
export const areRequestsDrawn = (): boolean => !open.size && now() > drawnBy;

hooks.on('requestBegan', (id) => void (mayYetAnswer() && open.add(id)));
hooks.on('requestEnded', (id) => void (open.delete(id) && (drawnBy = now() + DRAW_MS)));

/** Comes just before the action. */
export function watchRequests(): void {
  open.clear();
  begunBy = now() + BEGIN_MS;
  drawnBy = 0;
  hooks.send('watchRequests', null);
}
