import type { Step } from '../../ir/types';
import { watchRequests } from '../requests';
import { timeoutOf, type Stage } from '../stage';
import { microtasks, nextTask } from '../activity/clock';
import { oldMatchesOf } from './wait-for';
import { fill } from './fill';
import { keypress } from './keypress';
import { goto, navigate } from './navigate';
import { click } from './click';

const ACTIONS = { fill, click, keypress, goto, navigate };

/** `index` is absent for an action that is not one of the tool's steps. */
export async function perform(stage: Stage, step: Step, index?: number): Promise<void> {
  const { progress, navigation, reader, memory, watcher } = stage;
  const timeoutMs = timeoutOf(stage, step);

  function touch(element?: Element): void {
    stage.throwIfHalted();
    if (index !== undefined) progress.next = index + 1;
    if (step.op === 'navigate') progress.awaitedRoute = step.route;
    if (element) navigation.watchAround(element, timeoutMs);
    watcher.watch(reader.roots());
    if (index !== undefined) memory.oldMatches = oldMatchesOf(stage);
    if (memory.oldMatches || stage.errorWatch) watchRequests();
    watcher.mark();
    stage.errorWatch?.beforeAction();
    stage.onTouch?.();
    memory.isUnanswered = true;
    memory.lastAction = step;
    memory.dialogAt = undefined;
  }

  await stage.proceed();
  await stage.real?.prepare();
  // A framework may finish its answer to the last action in a task of its own.
  if (watcher.hasChanged()) await nextTask().then(stage.proceed);
  await ACTIONS[step.op as keyof typeof ACTIONS]({ ...stage, step, timeoutMs, touch });
  await microtasks();
  await stage.proceed();
  progress.awaitedRoute = undefined;
}
