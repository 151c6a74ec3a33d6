import { Blocked, Failure } from '../outcomes';
import { Activity, type UnseenWork } from './activity';
import { nextTask, now } from './clock';
import type { NavigationWatch } from './navigation';
import type { Moment } from './patience';
import { TIMINGS } from './timings';
import { createWatcher } from './watcher';
import { tracker, type Work } from './work';

/** A long wait rests this many times the cost of each look, and so keeps to a few percent of the thread. */
const REST_RATIO = 40;
const FREE_LOOKS = 2;
const FREE_LOOKING_MS = 3;

export type Attempt<Result> = (isLastLook: boolean) => Result | Blocked | Promise<Result | Blocked>;

export interface PaceOptions {
  navigation: NavigationWatch;
  ignoredRequests: string[];
  unseenWork?: UnseenWork;
  /** The shadow roots and frames to watch, beside the document. */
  roots(): Iterable<Node>;
  /** `work` is what the page was doing meanwhile, if that is known. */
  onWaited(ms: number, work?: string): void;
}

export function busyWith({ label, url }: Work, isUnchanged = false): Blocked {
  const state = isUnchanged ? 'as it was before the action, and ' : '';
  const advice = url ? ' (if that never ends, list it under ignore_requests)' : '';
  return new Blocked(() => `${state}waited on ${label}${advice}`, label);
}

/** Decides when a run may go on: it waits for the page, and stands still while the page is leaving. */
export class Pace {
  readonly watcher = createWatcher();
  readonly activity: Activity;
  /** Runs before every attempt, and throws to end the wait. */
  interrupt?: () => void;
  /** What else to say when time runs out. */
  remark?: () => string;
  #halted?: Error;
  #held?: PromiseWithResolvers<void>;
  #excusedMs = 0;
  #listening?: AbortController;

  constructor(private readonly options: PaceOptions) {
    this.activity = new Activity(options.ignoredRequests, this.watcher.wake, options.unseenWork);
  }

  /** Keeps time in which the run could not proceed from counting against any timeout. */
  excuse(ms: number): void {
    this.#excusedMs += ms;
  }

  /** Makes every wait, now and later, throw. */
  halt(reason: Error): void {
    this.#halted ??= reason;
    this.release();
  }

  throwIfHalted(): void {
    if (this.#halted) throw this.#halted;
  }

  hold(): void {
    this.#held ??= Promise.withResolvers();
  }

  release(): void {
    this.#held?.resolve();
    this.#held = undefined;
    this.watcher.wake();
  }

  close(): void {
    this.watcher.unwatch();
    this.#listening?.abort();
  }

  /** Resolves once this document is the one to carry on in. Throws if the run has been halted. */
  async proceed(): Promise<void> {
    for (let hold; !this.#halted && (hold = this.options.navigation.ahead() ?? this.#held?.promise);) {
      const since = now();
      await hold;
      this.excuse(now() - since);
    }
    this.throwIfHalted();
  }

  /** Waits for the page's next change, but no sooner than `restMs`, nor for longer than `atMostMs`. */
  async #idle({ work }: Blocked, restMs: number, atMostMs: number): Promise<void> {
    const { watcher, options } = this;
    this.throwIfHalted();
    options.navigation.listenForUnload();
    if (!this.#listening)
      tracker.on('workEnded', watcher.wake, (this.#listening = new AbortController()).signal);
    const since = now();
    watcher.watch(options.roots());
    if (restMs) await watcher.rest(restMs);
    else await watcher.nextChange(atMostMs);
    // An observer is called in the midst of a render; a task later the render is whole.
    await nextTask();
    options.onWaited(now() - since, work);
  }

  async #repeat<Result>(ms: number, attempt: Attempt<Result>): Promise<Result | Blocked> {
    const clock = (): number => now() - this.#excusedMs;
    const deadline = clock() + ms;
    let lookingMs = 0;
    let outcome: Result | Blocked | undefined;
    for (let looks = 1; ; looks++) {
      await this.proceed();
      if (outcome && clock() > deadline + TIMINGS.frozen) return outcome;
      const lookedAt = now();
      this.interrupt?.();
      const isLastLook = clock() >= deadline;
      const attempted = attempt(isLastLook);
      const cost = now() - lookedAt;
      outcome = await attempted;
      if (isLastLook || !(outcome instanceof Blocked)) return outcome;
      const leftMs = Math.max(deadline - clock(), 0);
      lookingMs += cost;
      // A look that has to lay the page out costs far more than the next will.
      const restMs = Math.min(
        cost * REST_RATIO,
        outcome.work ? TIMINGS.backstop : lookingMs * FREE_LOOKS * 5,
      );
      const isCostly = looks > FREE_LOOKS && lookingMs > FREE_LOOKING_MS;
      await this.#idle(outcome, isCostly ? Math.min(leftMs, restMs) : 0, Math.min(leftMs, TIMINGS.backstop));
    }
  }

  /** Repeats an attempt, each time the page changes, until it is not blocked. Fails with the last reason. */
  async until<Result>(ms: number, attempt: Attempt<Result>, aside?: () => string): Promise<Result> {
    const outcome = await this.#repeat(ms, attempt);
    if (outcome instanceof Blocked)
      throw new Failure(`${outcome.reason()} for ${ms}ms${aside?.() ?? ''}${this.remark?.() ?? ''}`);
    return outcome;
  }

  /** Like `until`, but says whether the condition came to hold and does not fail. */
  async within(ms: number, condition: () => unknown): Promise<boolean> {
    return (await this.#repeat(ms, () => Boolean(condition()) || new Blocked(() => ''))) === true;
  }

  #whenSettled(moment: Moment, fromTurn?: number): Attempt<true> {
    return () => {
      const work = this.activity.pending(moment, fromTurn);
      return !work || busyWith(work);
    };
  }

  /** Waits for the page's work to end, and says whether it did within `ms`. `fromTurn` leaves earlier work out. */
  async settled(moment: Moment, ms: number, fromTurn?: number): Promise<boolean> {
    const isSettled = (await this.#repeat(ms, this.#whenSettled(moment, fromTurn))) === true;
    if (!isSettled && fromTurn === undefined) this.activity.excusePending();
    return isSettled;
  }

  /** Like `settled`, but fails with what the page is still doing. */
  async untilSettled(moment: Moment, ms: number): Promise<void> {
    await this.until(ms, this.#whenSettled(moment));
  }

  /** Whether a condition comes to hold before the page has done all that it is going to do. */
  async beforeSettled(ms: number, condition: () => unknown): Promise<boolean> {
    const outcome = await this.#repeat(ms, () => {
      if (condition()) return true;
      const work = this.activity.pending('old');
      return work ? busyWith(work) : false;
    });
    return outcome === true;
  }
}
