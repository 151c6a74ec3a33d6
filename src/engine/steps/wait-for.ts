/** The `wait_for` step. */
import { matchesRoute } from '../../ir/route';
import { isSkipped } from '../../ir/template';
import { isAction } from '../../ir/tool';
import type { Query, Step } from '../../ir/types';
import { commitField } from '../input/focus';
import { isRendered } from '../dom';
import { watchOldMatches, type OldMatches } from '../old-matches';
import { Blocked } from '../outcomes';
import { timeoutOf, type Stage } from '../stage';
import { now } from '../activity/clock';

/** A wait that lasts this long may be waiting for the last field to lose focus. */
const COMMIT_AFTER_MS = 250;

const firstShown = (found: Element[], { state }: Step): Element | undefined =>
  state === 'attached' ? found[0] : found.find(isRendered);

export const isAt = (route: string): true | Blocked =>
  matchesRoute(route, location) ||
  new Blocked(() => `the page was at ${location.pathname}${location.hash}, not ${route},`);

/** The matches that could pass for the answer to the action that is about to be taken. */
export function oldMatchesOf({ tool, args, progress, reader }: Stage): OldMatches | undefined {
  const [wait, ...later] = tool.steps.slice(progress.next).filter((step) => !isSkipped(step, args));
  const action = later.find(isAction);
  const read = tool.returns?.query;
  // They matter where the run goes on to read the page, or to pick an element by its position.
  if (!wait || isAction(wait) || !(action ? action.query?.index !== undefined : (read ?? tool.failOn)))
    return;
  const watch = (query: Query, found = reader.find(query, args)): OldMatches | undefined =>
    found.length ? watchOldMatches(found, () => reader.find(query, args)) : undefined;
  const awaited = wait.query ? reader.find(wait.query, args) : [];
  const isShown = firstShown(awaited, wait);
  if (wait.query && wait.state !== 'gone') return isShown && watch(wait.query, awaited);
  // A new address, or a spinner that has yet to show, says nothing of what will be read.
  return read && !isShown && !later.length ? watch(read) : undefined;
}

export async function waitFor(stage: Stage, step: Step): Promise<void> {
  const { args, reader, trace, memory, errorWatch } = stage;
  const { query, route, state, target } = step;
  const timeoutMs = timeoutOf(stage, step);
  const commitAt = now() + Math.min(COMMIT_AFTER_MS, timeoutMs / 2);

  const look = (): true | Blocked => {
    if (!query) return isAt(route!);
    const found = reader.find(query, args);
    const shown = firstShown(found, step);
    trace.aim?.(found, shown);
    if (state === 'gone') return !shown || new Blocked(() => 'still there');
    if (shown) return true;
    memory.oldMatches = undefined;
    return new Blocked(() => (found.length ? 'hidden' : reader.explainMiss(query, args, target)));
  };
  const attempt = (isLastLook: boolean): true | Blocked => {
    if (now() > commitAt) commitField(memory);
    const outcome = look();
    return outcome === true ? (memory.oldMatches?.(isLastLook) ?? true) : outcome;
  };
  await stage.until(timeoutMs, attempt, () => {
    const standing = errorWatch?.standingText();
    return standing ? `, while the page still says "${standing}"` : '';
  });
  memory.isUnanswered &&= !memory.oldMatches && !stage.watcher.hasChanged();
  memory.filled = memory.oldMatches = undefined;
}
