/** The `wait_for` step. */
import { matchesRoute } from '../ir/route';
import { isSkipped } from '../ir/template';
import { isAction } from '../ir/tool';
import type { Step } from '../ir/types';
import { commitField } from './actions/focus';
import { isRendered } from './dom';
import { watchOldMatches } from './old-matches';
import { Blocked } from './outcomes';
import { timeoutOf, type Stage } from './stage';
import { now } from './timing';

/** A wait that lasts this long may be waiting for the last field to lose focus. */
const COMMIT_AFTER_MS = 250;

const firstShown = (found: Element[], { state }: Step): Element | undefined =>
  state === 'attached' ? found[0] : found.find(isRendered);

export const isAt = (route: string): true | Blocked =>
  matchesRoute(route, location) ||
  new Blocked(() => `the page was at ${location.pathname}${location.hash}, not ${route},`);

/** Old matches matter where the run goes on to read the page, or to pick an element by its position. */
export function noteOldMatches({ tool, args, progress, reader, memory }: Stage): void {
  const [wait, ...later] = tool.steps.slice(progress.next).filter((step) => !isSkipped(step, args));
  const action = later.find(isAction);
  const matters = action ? action.query?.index !== undefined : (tool.returns?.query ?? tool.failOn);
  const found =
    matters && wait?.query && !isAction(wait) && wait.state !== 'gone' && reader.find(wait.query, args);
  memory.oldMatches = found && firstShown(found, wait) ? watchOldMatches(found) : undefined;
}

export async function waitFor(stage: Stage, step: Step): Promise<void> {
  const { args, reader, trace, memory, errorWatch } = stage;
  const { query, route, state, target } = step;
  const timeoutMs = timeoutOf(stage, step);
  const commitAt = now() + Math.min(COMMIT_AFTER_MS, timeoutMs / 2);

  const look = (isLastLook: boolean): true | Blocked => {
    if (now() > commitAt) commitField(memory);
    if (!query) return isAt(route!);
    const found = reader.find(query, args);
    const shown = firstShown(found, step);
    trace.aim?.(found, shown);
    if (state === 'gone') return !shown || new Blocked(() => 'still there');
    if (shown) return memory.oldMatches?.(found, isLastLook) ?? true;
    memory.oldMatches = undefined;
    return new Blocked(() => (found.length ? 'hidden' : reader.explainMiss(query, args, target)));
  };
  await stage.until(timeoutMs, look, () => {
    const standing = errorWatch?.standingText();
    return standing ? `, while the page still says "${standing}"` : '';
  });
  memory.isUnanswered &&= !memory.oldMatches && !stage.watcher.hasChanged();
  memory.filled = memory.oldMatches = undefined;
}
