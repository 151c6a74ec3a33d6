import type { NavigationWatch } from './navigation';
import { Blocked, Failure } from '../outcomes';
import type { Reader } from '../query/reader';
import { nextTask, now } from './clock';
import type { Trace } from '../run/trace';
import { createWatcher, type Watcher } from './watcher';

/** For changes that no observer sees, such as a transition's end or a typed value. */
const BACKSTOP_MS = 100;
/** A long wait rests this many times the cost of each look, and so keeps to a few percent of the thread. */
const REST_RATIO = 40;
const FREE_LOOKS = 2;
const FREE_LOOKING_MS = 3;
/** A timer this late means that the tab was frozen. The caller has given up, so nothing may be done now. */
const FROZEN_MS = 2000;

export type Attempt<Result> = (isLastLook: boolean) => Result | Blocked | Promise<Result | Blocked>;

/** Decides when a run may go on: it waits for the page, and stands still while the page is leaving. */
export interface Pace {
  watcher: Watcher;
  /** Sets what runs before every attempt, and throws to end the wait. */
  interruptWith(check?: () => void): void;
  /** Keeps time in which the run could not proceed from counting against any timeout. */
  excuse(ms: number): void;
  /** Makes every wait, now and later, throw. */
  halt(reason: Error): void;
  throwIfHalted(): void;
  hold(): void;
  release(): void;
  /** Resolves once this document is the one to carry on in. Throws if the run has been halted. */
  proceed(): Promise<void>;
  /** Waits for the page's next change, but no sooner than `restMs`, nor for longer than the backstop. */
  idle(restMs?: number, atMostMs?: number): Promise<void>;
  /** Repeats an attempt, each time the page changes, until it is not blocked. Fails with the last reason. */
  until<Result>(ms: number, attempt: Attempt<Result>, aside?: () => string): Promise<Result>;
  /** Like `until`, but says whether the condition came to hold and does not fail. */
  within(ms: number, condition: () => unknown): Promise<boolean>;
}

export function createPace(navigation: NavigationWatch, reader: Reader, trace: Trace): Pace {
  const watcher = createWatcher();
  let interrupt: (() => void) | undefined;
  let halted: Error | undefined;
  let held: Promise<void> | undefined;
  let endHold: (() => void) | undefined;
  let excusedMs = 0;
  const clock = (): number => now() - excusedMs;

  function throwIfHalted(): void {
    if (halted) throw halted;
  }

  function release(): void {
    endHold?.();
    held = undefined;
    watcher.wake();
  }

  async function proceed(): Promise<void> {
    for (let hold; !halted && (hold = navigation.ahead() ?? held);) {
      const since = now();
      await hold;
      excusedMs += now() - since;
    }
    throwIfHalted();
  }

  async function idle(restMs = 0, atMostMs = BACKSTOP_MS): Promise<void> {
    throwIfHalted();
    navigation.listenForUnload();
    const since = now();
    if (restMs) await watcher.rest(restMs);
    if (restMs < atMostMs && !halted) {
      watcher.watch(reader.roots());
      await watcher.nextChange(atMostMs - restMs);
      // An observer is called in the midst of a render; a task later the render is whole.
      await nextTask();
    }
    if (trace.line) trace.line.waitMs += now() - since;
  }

  async function repeat<Result>(ms: number, attempt: Attempt<Result>): Promise<Result | Blocked> {
    const deadline = clock() + ms;
    let lookingMs = 0;
    let outcome: Result | Blocked | undefined;
    for (let looks = 1; ; looks++) {
      await proceed();
      if (outcome && clock() > deadline + FROZEN_MS) return outcome;
      const lookedAt = now();
      interrupt?.();
      const isLastLook = clock() >= deadline;
      const attempted = attempt(isLastLook);
      const cost = now() - lookedAt;
      outcome = await attempted;
      if (isLastLook || !(outcome instanceof Blocked)) return outcome;
      const leftMs = Math.max(deadline - clock(), 0);
      lookingMs += cost;
      const isCostly = looks > FREE_LOOKS && lookingMs > FREE_LOOKING_MS;
      await idle(isCostly ? Math.min(leftMs, cost * REST_RATIO) : 0, Math.min(leftMs, BACKSTOP_MS));
    }
  }

  return {
    watcher,
    interruptWith: (check) => (interrupt = check),
    excuse: (ms) => (excusedMs += ms),
    halt(reason) {
      halted ??= reason;
      release();
    },
    throwIfHalted,
    hold: () => (held ??= new Promise((resolve) => (endHold = resolve))),
    release,
    proceed,
    idle,
    async until(ms, attempt, aside) {
      const outcome = await repeat(ms, attempt);
      if (outcome instanceof Blocked) throw new Failure(`${outcome.reason()} for ${ms}ms${aside?.() ?? ''}`);
      return outcome;
    },
    within: async (ms, condition) =>
      (await repeat(ms, () => Boolean(condition()) || new Blocked(() => ''))) === true,
  };
}
