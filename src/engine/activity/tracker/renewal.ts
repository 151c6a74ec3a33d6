/** Tells a timer that is work from one that renews itself. */
import { TIMINGS } from '../timings';
import { LOAD_TURN } from '../work';
import type { Ancestor } from './ledger';

/** A chain this long is a loop, whatever its links look like. */
const LONGEST_CHAIN = 200;

/** The first round of `function poll() { … setTimeout(poll, 500) }`. A debounce works its delay out instead. */
function namesItself(callback: unknown): boolean {
  const { name } = callback as () => void;
  const renewals = Function.prototype.toString
    .call(callback)
    .matchAll(/setTimeout\(\s*([\w$]+)\s*,\s*[\w$.]+\s*\)/g);
  return [...renewals].some((renewal) => renewal[1] === name);
}

/** `countElements` is asked only of a loop that may be drawing a list in batches. */
export function isLoop(timer: Ancestor, turn: number, countElements: () => number): boolean {
  const { callback, delayMs, origin, setAt } = timer;
  const isYield = delayMs <= TIMINGS.yieldTimer;
  if (!isYield && turn === LOAD_TURN && namesItself(callback)) return true;

  const rounds: Ancestor[] = [];
  let length = 0;
  for (let above = timer.parent; above; above = above.parent, length++) {
    const isAlike = isYield === above.delayMs <= TIMINGS.yieldTimer;
    if (isAlike && (above.callback === callback || above.origin.stack === origin.stack)) rounds.push(above);
  }
  const [last] = rounds;
  if (length > LONGEST_CHAIN) return true;
  if (!last) return false;
  // A debounce or a short pause may well come round twice, and a poll's delay may vary.
  if (!isYield) return rounds.length > (delayMs > TIMINGS.tickTimer && last.delayMs === delayMs ? 0 : 1);

  timer.elementCount = countElements();
  const idleRounds = rounds.findIndex(({ elementCount }) => elementCount! < timer.elementCount!);
  if (setAt - rounds.at(-1)!.setAt > TIMINGS.batchedRender && rounds.length > 1) return true;
  // Browsers stretch a nested timer to 4 ms.
  return (idleRounds < 0 ? rounds.length - 1 : idleRounds) * Math.max(delayMs, 4) > TIMINGS.yieldLoop;
}

/** A request breaks a run of yields: a scheduler sets the same one after each response. */
export function withoutYields(timer: Ancestor | undefined): Ancestor | undefined {
  while (timer && timer.delayMs <= TIMINGS.yieldTimer) timer = timer.parent;
  return timer && { ...timer, parent: withoutYields(timer.parent) };
}
