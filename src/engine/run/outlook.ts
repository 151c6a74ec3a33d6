import type { Checkpoint } from './handover';
import { stepsFrom, timeoutOf } from './script';

/** Adds what a keeper needs that follows the tab to other origins. `destination` is where the page asked to go. */
export function withOutlook({ call, progress }: Checkpoint, destination = ''): Checkpoint {
  const { next, args = {}, awaitedRoute } = progress;
  const [step] = stepsFrom(call, next ?? 0, args);
  const isLast = next !== undefined && !step && !call.tool?.returns?.query && !awaitedRoute;
  return {
    call,
    progress,
    patienceMs: timeoutOf(call, step ?? call.tool?.steps.at(-1)),
    lastStop: isLast ? URL.parse(destination)?.origin : undefined,
  };
}
