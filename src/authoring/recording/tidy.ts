/** Sorts what a person did into what a tool must repeat, and what only went with it. */
import type { Aftermath, Entry, RecordedAction, RecordedTarget } from '../types';
import { tabOpenedBy } from './tabs';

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

export const entryIn = (action?: RecordedAction): Entry | undefined =>
  action && 'entry' in action ? action.entry : undefined;

const isFieldWork = (action: RecordedAction): boolean =>
  'entry' in action || (action.op === 'click' && action.on !== undefined && !action.aftermath?.navigated);

/** The clicks and the typing in a select or a date picker are one `choose`, unless they led away from it. */
function asChoice(action: RecordedAction): RecordedAction {
  if (action.op !== 'click' || !action.choice) return action;
  return action.aftermath?.stayed === false ? action : { ...action, ...action.choice, op: 'choose' };
}

function withoutReplaced(actions: RecordedAction[]): RecordedAction[] {
  const kept: RecordedAction[] = [];
  for (const action of actions) {
    const from = kept.findIndex(({ id }) => id === action.since);
    if (from >= 0) kept.length = from;
    kept.push(action);
  }
  return kept;
}

/** In a select that takes several, each click adds one or takes it out. */
function withGathered(actions: RecordedAction[]): RecordedAction[] {
  const soFar = new Map<string, string[]>();
  return actions.map((action) => {
    if (action.op !== 'choose' || !('choice' in action) || !action.entry.chosen) return action;
    const [clicked] = action.entry.chosen;
    const before = soFar.get(identity(action)) ?? [];
    const chosen = before.includes(clicked!)
      ? before.filter((one) => one !== clicked)
      : [...before, clicked!];
    soFar.set(identity(action), chosen);
    return { ...action, entry: { ...action.entry, chosen, value: chosen.join(', ') } };
  });
}

/** A form was sent, the page said no, and one of its fields was filled again. */
function isWrongTry(actions: RecordedAction[], at: number): boolean {
  const { url, aftermath } = actions[at]!;
  if (isFieldWork(actions[at]!)) return false;
  const filledBy = (others: RecordedAction[]): RecordedAction[] => {
    const end = others.findIndex((one) => !isFieldWork(one) || one.url !== url);
    return others.slice(0, end < 0 ? undefined : end).filter(entryIn);
  };
  const first = new Set(filledBy(actions.slice(0, at).reverse()).map(identity));
  const again = filledBy(actions.slice(at + 1)).filter((one) => first.has(identity(one)));
  const isRefused = aftermath?.alarms?.some(({ sign, text }) => sign && text);
  return isRefused
    ? again.length > 0
    : again.some((one) => entryIn(one)!.isPassword) && aftermath?.asksPassword === true;
}

/** A click that put the caret in a field, or a first try at filling it, is made good by a later one. */
function isSuperseded(actions: RecordedAction[], at: number): boolean {
  const action = actions[at]!;
  if (!entryIn(action) && !(action.op === 'click' && action.on === 'field')) return false;
  for (let next = at + 1; next < actions.length && isFieldWork(actions[next]!); next++) {
    if (entryIn(actions[next]) && identity(actions[next]) === identity(action)) return true;
  }
  return false;
}

const hadEffect = (aftermath?: Aftermath): boolean =>
  Boolean(aftermath?.reacted && (aftermath.navigated || !aftermath.stayed || aftermath.feedback.length));

function isStray(action: RecordedAction, next?: RecordedAction): boolean {
  if (action.op !== 'click' || !action.on || action.downloads || action.closesTab) return false;
  if (action.on === 'nothing')
    return !hadEffect(action.aftermath) && !(action.aftermath?.reacted && next?.op === 'keypress');
  // A click in a field counts if it opens something to choose from, or gives a key somewhere to go.
  const chooses =
    next?.op === 'click' && (hadEffect(action.aftermath) || next.target.parts[0]!.key?.kind === 'choice');
  return !chooses && next?.op !== 'keypress';
}

export function tidy(actions: RecordedAction[]): TidyAction[] {
  const kept = withGathered(withoutReplaced(actions.map(asChoice)))
    .filter((_, at, all) => !isWrongTry(all, at))
    .filter((_, at, all) => !isSuperseded(all, at));
  return kept.map((action, at) => ({
    action,
    isStray: isStray(action, kept[at + 1]) && tabOpenedBy(kept, action) === undefined,
  }));
}

/** A page may say that all went well, and then go elsewhere. */
function passedBy(old: Aftermath | undefined, news: Aftermath): Aftermath['passed'] {
  if (!old || old.document === news.document) return old?.passed;
  const both = [old.passed, old].filter((one) => one !== undefined);
  return {
    feedback: both.flatMap(({ feedback }) => feedback.filter(({ kind }) => kind === 'success')),
    alarms: both.flatMap(({ alarms }) => alarms ?? []),
  };
}

/** A recording with news of its latest action. A page load splits that news between two documents. */
export function withAftermath(actions: RecordedAction[], news: Aftermath, tab?: number): RecordedAction[] {
  const at =
    tab === undefined ? actions.length - 1 : actions.findLastIndex((action) => action.tab?.id === tab);
  const last = actions[at];
  // A tool stays in a pop-up until the page closes that, so until then it cannot wait for anything in the opener.
  if (!last || (last.tab?.id !== tab && !last.closesTab)) return actions;
  const { reacted, navigated } = last.aftermath ?? news;
  const aftermath = {
    ...news,
    reacted: reacted || news.reacted,
    navigated: navigated || news.navigated,
    passed: last.tab === undefined ? passedBy(last.aftermath, news) : undefined,
  };
  return actions.with(at, { ...last, aftermath });
}

/** A recording with one more action, or with a newer telling of one that it has. */
export function withAction(actions: RecordedAction[], action: RecordedAction): RecordedAction[] {
  const at = actions.findLastIndex(({ id }) => id === action.id);
  if (at < 0) return [...actions, action];
  const { aftermath, downloads, closesTab } = actions[at]!;
  return actions.with(at, { ...action, aftermath, downloads, closesTab });
}
