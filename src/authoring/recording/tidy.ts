/** Sorts what a person did into what a tool must repeat, and what only went with it. */
import type { Aftermath, RecordedAction, RecordedTarget } from '../types';

interface TidyAction {
  action: RecordedAction;
  /** Left out unless the user puts it back. */
  isStray: boolean;
}

export const targetOf = (action?: RecordedAction): RecordedTarget | undefined =>
  action && 'target' in action ? action.target : undefined;

const identity = (action?: RecordedAction): string =>
  JSON.stringify(
    targetOf(action)?.parts.map(({ component, key, index }) => [component.selector, key?.value, index]),
  );

const isFieldWork = (action: RecordedAction): boolean =>
  action.op === 'fill' || (action.op === 'click' && action.on !== undefined && !action.aftermath?.navigated);

/** A click that put the caret in a field, or a first try at filling it, is made good by a later `fill`. */
function isSuperseded(actions: RecordedAction[], at: number): boolean {
  const action = actions[at]!;
  if (action.op !== 'fill' && !(action.op === 'click' && action.on === 'field')) return false;
  for (let next = at + 1; next < actions.length && isFieldWork(actions[next]!); next++) {
    if (actions[next]!.op === 'fill' && identity(actions[next]) === identity(action)) return true;
  }
  return false;
}

const hadEffect = (aftermath?: Aftermath): boolean =>
  Boolean(aftermath?.reacted && (aftermath.navigated || !aftermath.stayed || aftermath.feedback.length));

function isStray(action: RecordedAction, next?: RecordedAction): boolean {
  if (action.op !== 'click' || !action.on) return false;
  if (action.on === 'nothing') return !hadEffect(action.aftermath);
  // A click in a field counts if it opens something to choose from, or gives a key somewhere to go.
  const chooses =
    next?.op === 'click' && (hadEffect(action.aftermath) || next.target.parts[0]!.key?.kind === 'choice');
  return !chooses && next?.op !== 'keypress';
}

export function tidy(actions: RecordedAction[]): TidyAction[] {
  const kept = actions.filter((_, at) => !isSuperseded(actions, at));
  return kept.map((action, at) => ({ action, isStray: isStray(action, kept[at + 1]) }));
}

/** A recording with news of its latest action. A page load splits that news between two documents. */
export function withAftermath(actions: RecordedAction[], news: Aftermath): RecordedAction[] {
  const last = actions.at(-1);
  if (!last) return actions;
  const { reacted, navigated } = last.aftermath ?? news;
  const aftermath = { ...news, reacted: reacted || news.reacted, navigated: navigated || news.navigated };
  return actions.with(-1, { ...last, aftermath });
}

/** A recording with one more action, or with a newer telling of one that it has. */
export function withAction(actions: RecordedAction[], action: RecordedAction): RecordedAction[] {
  const at = actions.findLastIndex(({ id }) => id === action.id);
  return at < 0 ? [...actions, action] : actions.with(at, { ...action, aftermath: actions[at]!.aftermath });
}
