/** One run's view of what the page is still doing. */
import { matchesRoute } from '../../ir/route';
import { isInView } from '../dom';
import { nextFrame, now } from './clock';
import { failureSince } from './failures';
import { holdsUp, mindsAnimations, type Moment } from './patience';
import { TIMINGS } from './timings';
import { LOAD_TURN, tracker, type Exchange, type Report, type Work } from './work';

const NOTHING: Report = { pending: [], stirredAt: -Infinity, answeredTurn: -1, effectTurn: -1 };
/** A change of colour ends nothing that a page would wait for. */
const PAINT_ONLY = /color|shadow|background|outline|border|fill|stroke|decoration/;

/** When each `aria-busy` region was first seen so, and in which turn. */
let busyRegions = new Map<Element, Work>();
/** The last time at which a frame is known to have been drawn. */
let drawnAt = 0;

/** Work that the tracker cannot see. It needs looking for only if the page has stirred since it last was. */
export type UnseenWork = (stirredAt: number, wake: () => void) => Work | undefined;

export class Activity {
  /** The turns of the run's first and last action in this document, and when the last began. */
  #ownTurn = Infinity;
  #lastTurn?: number;
  #actedAt = 0;
  /** Work that has already held one step up for as long as it may. */
  #excusedUpTo = -Infinity;
  #awaitsFrame = false;
  #wasAnimating = false;
  #animatedUntil = 0;

  /** `ignored` are the routes of `ignore_requests`. `wake` is called when it is worth asking again. */
  constructor(
    private readonly ignored: string[],
    private readonly wake: () => void,
    private readonly unseenWork?: UnseenWork,
  ) {}

  /** Comes just before an action's first event. Returns the action's turn. */
  beginAction(): number {
    const turn = (this.#lastTurn = this.beginTurn());
    this.#ownTurn = Math.min(this.#ownTurn, turn);
    this.#actedAt = now();
    return turn;
  }

  /** Sets apart the work that begins from now. */
  beginTurn(): number {
    return tracker.send('beginTurn', null) ?? Infinity;
  }

  #isIgnored({ url }: { url?: string }): boolean {
    return url !== undefined && this.ignored.some((route) => matchesRoute(route, new URL(url)));
  }

  #report(): Report {
    const json = tracker.send('reportWork', null);
    return json ? (JSON.parse(json) as Report) : NOTHING;
  }

  #busyRegions(): Work[] {
    const turn = this.#lastTurn ?? LOAD_TURN;
    const regions = [...document.querySelectorAll('[aria-busy=true]')].filter(isInView);
    const seen = (region: Element): Work =>
      busyRegions.get(region) ?? { kind: 'busy', label: 'a region marked aria-busy', turn, beganAt: now() };
    busyRegions = new Map(regions.map((region) => [region, seen(region)]));
    return [...busyRegions.values()];
  }

  #animations(): Work[] {
    if (document.hidden) return [];
    return document.getAnimations().flatMap((animation) => {
      const { playState, effect, startTime, currentTime } = animation;
      const leftMs = Number(effect?.getComputedTiming().endTime) - Number(currentTime);
      const isPaint = PAINT_ONLY.test((animation as CSSTransition).transitionProperty ?? '');
      if (playState !== 'running' || !(leftMs <= TIMINGS.animation) || isPaint) return [];
      const beganAt = Number(startTime ?? now());
      // An animation's start is that of its frame, which may have begun before the action.
      const isOwn = this.#lastTurn !== undefined && beganAt > this.#actedAt - TIMINGS.undrawn;
      return { kind: 'animation', label: 'an animation', turn: isOwn ? this.#lastTurn! : LOAD_TURN, beganAt };
    });
  }

  /** Unless a frame has been drawn since that time. */
  #nextFrame(since: number): Work | undefined {
    if (since <= drawnAt) return undefined;
    const askedAt = now();
    const onDrawn = (): void => {
      [drawnAt, this.#awaitsFrame] = [askedAt, false];
      this.wake();
    };
    if (!this.#awaitsFrame) void nextFrame().then(onDrawn);
    this.#awaitsFrame = true;
    return { kind: 'task', label: 'the next frame', turn: LOAD_TURN, beganAt: askedAt };
  }

  /** The work that a run must wait for at this moment, a request first. None, if the page has settled. */
  pending(moment: Moment, fromTurn = LOAD_TURN): Work | undefined {
    const report = this.#report();
    const isAnswered = report.answeredTurn >= (this.#lastTurn ?? LOAD_TURN);
    const situation = { moment, ownTurn: this.#ownTurn, isAnswered, isHidden: document.hidden, now: now() };
    const needsAll = moment === 'old' || moment === 'empty' || moment === 'guard';
    const counts = (work: Work): boolean =>
      work.turn >= fromTurn &&
      (needsAll || work.beganAt > this.#excusedUpTo) &&
      holdsUp(work, situation) &&
      !this.#isIgnored(work);
    const tracked = report.pending.filter(counts);
    const hasActed = this.#lastTurn !== undefined;
    const work = tracked.find(({ url }) => url) ?? tracked.at(-1) ?? this.#busyRegions().find(counts);
    const isDrawing = moment === 'empty' || (hasActed && mindsAnimations(moment));
    return (
      work ??
      (isDrawing ? this.#drawing(moment, report, counts) : undefined) ??
      this.unseenWork?.(needsAll ? report.stirredAt : 0, this.wake)
    );
  }

  #drawing(moment: Moment, report: Report, counts: (work: Work) => boolean): Work | undefined {
    const animation = this.#animations().find(counts);
    // An animation counts as finished a little before the frame in which the page hears of it.
    if (this.#wasAnimating && !animation) this.#animatedUntil = now();
    this.#wasAnimating = animation !== undefined;
    const isUndrawn = (moment === 'empty' || moment === 'old') && now() - report.stirredAt < TIMINGS.undrawn;
    return animation ?? this.#nextFrame(Math.max(this.#animatedUntil, isUndrawn ? report.stirredAt : 0));
  }

  /** For when time has run out and the run goes on: what is pending now will not hold it up again. */
  excusePending(): void {
    this.#excusedUpTo = now();
  }

  #exchanges(): Exchange[] {
    const all = JSON.parse(tracker.send('reportExchanges', null) ?? '[]') as Exchange[];
    return all.filter((exchange) => !this.#isIgnored(exchange));
  }

  /** A failed request of this turn or a later one. */
  failureSince(turn: number): Exchange | undefined {
    return failureSince(turn, this.#exchanges(), location.href);
  }

  /** A failure among the last requests that the page made, whoever set them off. */
  latestFailure(): Exchange | undefined {
    const exchanges = this.#exchanges();
    return failureSince(Math.max(...exchanges.map(({ turn }) => turn)), exchanges, location.href);
  }

  unauthorized(): Exchange | undefined {
    return this.#exchanges().find(({ failure }) => failure === 401);
  }

  /** A request that is still open, however long it has been. It may be a long poll. */
  openRequest(): Work | undefined {
    return this.#report().pending.find((work) => work.url && !work.isStream && !this.#isIgnored(work));
  }

  isAnswered(turn: number): boolean {
    return this.#report().answeredTurn >= turn;
  }

  /** Whether the action of this turn has had an answer from the server, and has nothing left to save. */
  isConfirmed(turn: number): boolean {
    return this.isAnswered(turn) && !this.isWriting(turn);
  }

  hasWritten(turn: number): boolean {
    return this.#exchanges().some((exchange) => exchange.turn >= turn && exchange.isWrite);
  }

  hasSaved(turn: number): boolean {
    return this.#exchanges().some((one) => one.turn >= turn && one.isWrite && one.failure === undefined);
  }

  isWriting(turn: number): boolean {
    return this.#report().pending.some((work) => work.turn >= turn && work.isWrite && !this.#isIgnored(work));
  }

  /** Whether this turn has had an effect outside the DOM: a request, a message, a stored value. */
  hasEffect(turn: number): boolean {
    return this.#report().effectTurn >= turn;
  }
}
