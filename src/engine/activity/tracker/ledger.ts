/**
 * Keeps the list of the page's work. The platform does not say what caused a callback, so each wrapped one
 * enters its cause, which holds through the microtasks that follow. Code of unknown cause counts as work of the current turn.
 */
import { TIMINGS } from '../timings';
import { LOAD_TURN, type Exchange, type Report, type Work } from '../work';

/** A timer that led to the running code. */
export interface Ancestor {
  callback: unknown;
  delayMs: number;
  /** Its stack is written out only if it has to be compared. */
  origin: Error;
  setAt: number;
  elementCount?: number;
  parent?: Ancestor;
}

export interface Cause {
  turn: number;
  isTyping?: boolean;
  timer?: Ancestor;
  /** The last request that led here, and what tells it from another. */
  request?: { work: Work; key: string; hasFailed?: boolean };
}

/** The cause of polling, intervals and all that follows from them. */
export const BACKGROUND: Cause = { turn: -1 };

const KEPT_EXCHANGES = 100;
/** Deeper than the promise chains of request libraries. A task to end a cause could come after some other task. */
const CAUSE_MICROTASKS = 64;

export interface LedgerHost {
  now(): number;
  onWorkEnded(): void;
}

export class Ledger {
  #turn = LOAD_TURN;
  #turnBeganAt = 0;
  #running?: Cause;
  #event?: Pick<Event, 'eventPhase'>;
  #microtasksLeft = 0;
  #stirredAt = 0;
  #answeredTurn = -1;
  #effectTurn = -1;
  #tickedAt = -Infinity;
  #heedsUntil = 0;
  /** Each with the window that it was begun in. */
  readonly #pending = new Map<Work, object>();
  readonly #exchanges = new Map<string, Exchange>();
  /** The last cause that ran and was not background. An object of its own for each time. */
  lastEntered?: { cause: Cause };

  constructor(private readonly host: LedgerHost) {}

  get cause(): Cause {
    const holds = this.#microtasksLeft > 0 || this.#event?.eventPhase;
    return (holds && this.#running) || { turn: this.#turn };
  }

  /** With an event, the cause also holds for the listeners that have yet to hear it. */
  enter(cause: Cause, event?: Event): void {
    this.#running = cause;
    if (!this.#event?.eventPhase) this.#event = event;
    if (cause !== BACKGROUND) this.lastEntered = { cause };
    if (!this.#microtasksLeft) void this.#countDown();
    this.#microtasksLeft = CAUSE_MICROTASKS;
  }

  async #countDown(): Promise<void> {
    do await null;
    while (--this.#microtasksLeft);
  }

  beginTurn(): number {
    this.#running = undefined;
    this.#stirredAt = this.#turnBeganAt = this.host.now();
    return ++this.#turn;
  }

  /** For what is heard of only once it has ended. */
  causeAt(time: number): Cause {
    return { turn: this.#turn - Number(time < this.#turnBeganAt) };
  }

  /** Input is about to reach the page's handlers. An event that the page's own work sends is part of that work. */
  enterInput(event: Event, isTyping: boolean): void {
    const { timer, request } = this.cause;
    if (event.isTrusted || (this.cause !== BACKGROUND && !timer && !request))
      this.enter({ turn: this.#turn, isTyping }, event);
  }

  /** Notes that a short interval has begun or ticked, and gives the cause of what it does. */
  tick(): Cause {
    this.#tickedAt = this.host.now();
    return this.#tickedAt < this.#heedsUntil ? { turn: this.#turn } : BACKGROUND;
  }

  heedIntervals(view: object): void {
    const [at, ms] = [this.host.now(), TIMINGS.scrollPoll];
    if (at - this.#tickedAt > TIMINGS.lateTimer) return;
    this.#heedsUntil = at + ms;
    this.begin(view, { turn: this.#turn }, { kind: 'timer', label: 'an interval', delayMs: ms, limitMs: ms });
  }

  /** Returns the function that ends it. */
  begin(view: object, cause: Cause, details: Omit<Work, 'turn' | 'beganAt'> & Partial<Work>): () => void {
    if (cause === BACKGROUND) return () => {};
    const work = { beganAt: this.host.now(), ...details, turn: cause.turn };
    this.#pending.set(work, view);
    if (work.limitMs && this.#pending.size % KEPT_EXCHANGES === 0) this.#dropExpired();
    return () => void (this.#pending.delete(work) && this.stir());
  }

  stir(): void {
    this.#stirredAt = this.host.now();
    this.host.onWorkEnded();
  }

  /** A frame's timers and requests go with its document. */
  forget(view: object): void {
    for (const [work, owner] of this.#pending) if (owner === view) this.#pending.delete(work);
  }

  noteEffect(): void {
    this.#effectTurn = Math.max(this.#effectTurn, this.cause.turn);
  }

  noteAnswer({ turn }: Cause): void {
    this.#answeredTurn = Math.max(this.#answeredTurn, turn);
  }

  /** A later request with the same key is a retry, and takes the place of the first. */
  noteExchange(cause: Cause, key: string, exchange: Omit<Exchange, 'turn'>): void {
    const hasFailed = exchange.failure !== undefined;
    if (cause === BACKGROUND && (hasFailed || this.#exchanges.get(key)?.failure === undefined)) return;
    this.#exchanges.delete(key);
    if (cause === BACKGROUND) return;
    this.#exchanges.set(key, { ...exchange, turn: cause.turn });
    if (this.#exchanges.size > KEPT_EXCHANGES) this.#exchanges.delete(this.#exchanges.keys().next().value!);
    if (!hasFailed) this.noteAnswer(cause);
  }

  #dropExpired(): void {
    const at = this.host.now();
    for (const work of this.#pending.keys())
      if (at - work.beganAt > (work.limitMs ?? Infinity)) this.#pending.delete(work);
  }

  exchanges(): Exchange[] {
    return [...this.#exchanges.values()];
  }

  report(): Report {
    this.#dropExpired();
    return {
      pending: [...this.#pending.keys()],
      stirredAt: this.#stirredAt,
      answeredTurn: this.#answeredTurn,
      effectTurn: this.#effectTurn,
    };
  }
}

export type View = Window & typeof globalThis;
