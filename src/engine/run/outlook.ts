import { returnsSomething } from '../../ir/steps';
import { timeoutOf } from './call';
import type { Checkpoint } from './handover';
import { movesFrom, planOf } from './plan';

/** Adds what a keeper needs that follows the tab to other origins. `destination` is where the page asked to go. */
export function withOutlook(checkpoint: Checkpoint, destination = ''): Checkpoint {
  const { call, progress } = checkpoint;
  const { next, args = {}, awaitedRoute, opening, failure } = progress;
  const step = movesFrom(planOf(call.tool, args), next ?? 0, Boolean(failure))[0]?.step;
  const isLast =
    next !== undefined && !step && !returnsSomething(call.tool ?? {}) && !awaitedRoute && !opening;
  return {
    ...checkpoint,
    patienceMs: timeoutOf(call, step ?? call.tool?.steps.at(-1)),
    lastStop: isLast ? URL.parse(destination)?.origin : undefined,
  };
}
