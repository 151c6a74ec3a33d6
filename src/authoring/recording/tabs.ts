/** A tool enters the tab that a step opens, and leaves it only when the page closes it. A person moves freely. */
import type { RecordedAction } from '../types';

/** The tab that an action opened, if anything was then done there. */
export function tabOpenedBy(actions: RecordedAction[], action: RecordedAction): number | undefined {
  const openerOf = (openedAt: number): unknown => actions.findLast(({ at }) => at <= openedAt);
  return actions.find(({ tab }) => tab && openerOf(tab.openedAt) === action)?.tab!.id;
}

export interface Passage {
  /** The steps that have `opens: tab`. */
  openers: Set<RecordedAction>;
  /** By step that the tool would take in another tab than the person did, why. */
  misplaced: Map<RecordedAction, string>;
  endsInTab: boolean;
}

const STILL_OPEN =
  'This was done outside a pop-up that the page had not closed. The tool would do it in the pop-up.';
const NOT_OPENED = 'This was done in a tab that no step opens, so the tool would do it in another.';

/** Follows one tool's steps through the tabs, as a run would. `actions` also has those that are left out. */
export function followTabs(steps: RecordedAction[], actions: RecordedAction[]): Passage {
  const openers = new Set<RecordedAction>();
  const misplaced = new Map<RecordedAction, string>();
  const entered: number[] = [];
  for (const step of steps) {
    const { tab, closesTab } = step;
    if (tab?.id !== entered.at(-1))
      misplaced.set(step, tab && !entered.includes(tab.id) ? NOT_OPENED : STILL_OPEN);
    else if (closesTab) entered.pop();
    const opened = tabOpenedBy(actions, step);
    if (opened === undefined || !steps.some((one) => one.tab?.id === opened)) continue;
    openers.add(step);
    entered.push(opened);
  }
  return { openers, misplaced, endsInTab: entered.length > 0 };
}
