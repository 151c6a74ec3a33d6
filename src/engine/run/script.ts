/** The order of a run: view, guard, steps, read. */
import { matchesRoute } from '../../ir/route';
import { isAction, STEP_TRAITS } from '../../ir/steps';
import type { Args, Envelope, Query, Step, Tool } from '../../ir/types';
import { DEFAULT_TIMEOUT_MS } from '../../ir/vocabulary';
import { microtasks, nextTask } from '../activity/clock';
import { describeFailure } from '../activity/failures';
import type { Device } from '../input/device';
import { Failure } from '../outcomes';
import { recallChoice } from '../steps/choose';
import type { StepContext } from '../steps/context';
import { sight, type Sighting } from '../steps/evidence';
import { recallFill } from '../steps/fill';
import { perform } from '../steps/kinds';
import { firstShown } from '../steps/wait-for';
import { blankPredicates } from './arguments';
import type { Call, Progress } from './call';
import { holds } from './condition';
import { success } from './envelope';
import { watchErrors, type ErrorWatch } from './fail-on';
import { traceLoop } from './loop';
import { downloads, type Outside } from './outside';
import { movesFrom, planOf, type Move, type Plan } from './plan';
import { partsOf, read, testGuard } from './read';
import { errorStatusOf, missedAddress, type Reading } from './reading';
import { seek } from './seek';
import { captionOf } from './trace';

class GuardHeld extends Error {}

type Ahead = ReturnType<typeof movesFrom>;
type Action = Pick<Move, 'step' | 'args'> & Partial<Pick<Reading, 'reader'>>;

/** What a script works with. */
export interface Instruments extends Pick<Reading, 'reader' | 'pace' | 'journal' | 'navigation' | 'trace'> {
  device: Device;
  outside?: Outside;
  mayVisit: StepContext['mayVisit'];
  /** Resolves when the step may run. */
  beforeStep(move: Move): Promise<unknown> | undefined;
  onTouch(): void;
}

export function timeoutOf(call: Call, step?: Step): number {
  // The compiler writes the default into every wait, as the reference does.
  const isDefault = step?.op === 'waitFor' && step.timeoutMs === DEFAULT_TIMEOUT_MS && !step.ownTimeout;
  return (!isDefault && step?.timeoutMs) || call.timeoutMs || DEFAULT_TIMEOUT_MS;
}

/** Plays what is left of a call in this document. */
export class Script {
  readonly #tool: Partial<Tool>;
  readonly #plan: Plan;
  readonly #guard: Tool['guard'];
  readonly #errors?: ErrorWatch;
  /** False for a guard whose match is in a virtual list, out of sight of a second look. */
  #mayGuardChange = true;

  constructor(
    private readonly call: Call,
    private readonly args: Args,
    private readonly progress: Progress,
    private readonly instruments: Instruments,
  ) {
    const { guard, failOn } = (this.#tool = call.tool ?? {}) as Partial<Tool>;
    this.#plan = planOf(call.tool, args);
    // An omitted argument would make a guard match every element.
    this.#guard = blankPredicates(guard?.query, args).length ? undefined : guard;
    if (failOn && !progress.failure)
      this.#errors = watchErrors(failOn, instruments.reader, args, Boolean(progress.acted));
  }

  async play(): Promise<Envelope> {
    const { call, progress } = this;
    const { pace, trace, journal } = this.instruments;
    pace.interrupt = this.#errors?.throwIfNew;
    pace.remark = this.#errors?.remark;
    if (progress.acted) await this.#arrive();
    try {
      if (progress.next === undefined) {
        await this.#reachView();
        await this.#testGuard();
      }
      await this.#takeSteps(this.#plan.end);
    } catch (error) {
      if (!(error instanceof GuardHeld)) throw error;
      trace.end('skipped', 'the guard holds');
      progress.isSkipped = true;
      progress.next = this.#plan.end;
    }
    if (progress.isSkipped) {
      pace.interrupt = undefined;
      const message = 'guard satisfied; steps skipped (already applied)';
      return success(call, { ...(await this.#read()), skipped: true, message });
    }
    // The run failed in a tab that it had opened, and is back from there.
    if (progress.failure) return this.tidyUp(false).then(() => progress.failure!);
    pace.interrupt = this.#errors?.throwIfNew;
    // Suggestions that typing brought up would close with the focus, so such a list is read first.
    if (this.#tool.returns?.kind !== 'list' || !pace.watcher.hasChanged()) journal.filled.commit();
    const result = await (downloads(call.tool) ? this.instruments.outside!.download() : this.#read());
    await this.#letPageAnswer();
    return success(call, {
      ...result,
      ...((missedAddress(journal) || progress.tabs?.length) && { url: location.href }),
    });
  }

  /** Plays what is left of `on_fail`. */
  async tidyUp(isNewDocument: boolean): Promise<void> {
    const { pace } = this.instruments;
    pace.interrupt = pace.remark = undefined;
    if (isNewDocument) await this.#arrive();
    await this.#takeSteps(this.#plan.moves.length);
    await this.#letPageAnswer();
  }

  /** Takes up, in a new document, what the last one left. */
  async #arrive(): Promise<void> {
    const { progress, call } = this;
    const { journal, navigation, trace, pace } = this.instruments;
    const { headedFor, wasShownBefore, awaitedRoute: route, unsent = [] } = progress;
    Object.assign(journal, { headedFor, wasShownBefore, errorStatus: errorStatusOf(navigation) });
    if (progress.opening) return this.instruments.outside!.enterTab(this.#plan.moves[progress.at!]!);
    if (route) {
      trace.begin('waitFor', route);
      await perform(this.#contextOf({ step: { op: 'waitFor', route }, args: this.args }));
      progress.awaitedRoute = undefined;
      trace.end('done');
    }
    if (!unsent.length) return;
    await pace.settled('act-on-new', timeoutOf(call));
    for (const at of unsent) {
      const context = this.#contextOf(this.#plan.moves[at]!);
      (context.step.op === 'fill' ? recallFill : recallChoice)(context);
    }
  }

  async #reachView(): Promise<void> {
    const { call, args } = this;
    const { view, offView } = call;
    if (!view || offView === 'run' || matchesRoute(view.route, location)) return;
    if (!offView || this.progress.acted)
      throw new Failure(
        `${call.tool?.name} runs on the view ${view.name} (${view.route}), and the page has left it`,
      );
    const [first] = this.#ahead(0);
    if (first?.isSure && STEP_TRAITS[first.step.op].leaves) return;
    this.instruments.trace.begin('navigate', view.name);
    await this.#perform({ step: { op: 'navigate', view: view.name, route: view.route }, args });
    this.instruments.trace.end('done');
  }

  async #testGuard(): Promise<void> {
    const guard = this.#guard;
    if (!guard) return;
    const { trace, reader } = this.instruments;
    trace.begin('guard', captionOf(guard, this.args));
    const state = (await testGuard(this.#reading(), guard)) ? 'present' : 'absent';
    trace.end('done', `${state}, so the steps ${state === guard.kind ? 'are skipped' : 'run'}`);
    if (state === guard.kind) throw new GuardHeld();
    this.#mayGuardChange = state === 'absent' || reader.find(guard.query, this.args).length > 0;
  }

  #ahead(from: number): Ahead {
    return movesFrom(this.#plan, from, Boolean(this.progress.failure));
  }

  async #takeSteps(end: number): Promise<void> {
    const { progress } = this;
    for (let at = (progress.next ??= 0); at < end; at = progress.next) {
      progress.at = at;
      progress.next = (await this.#takeStep(this.#plan.moves[at]!, at)) ?? at + 1;
    }
  }

  /** Resolves to the position to go on from, if that is not the next. */
  async #takeStep(move: Move, at: number): Promise<number | void> {
    const { progress } = this;
    const { trace, pace, reader, outside, beforeStep } = this.instruments;
    const { step, args, index } = move;
    if (move.itemsDone) {
      // An item is not done until the page has had its chance to refuse it.
      await this.#letPageAnswer();
      // The next item begins where this one did.
      if (progress.tabs?.some((opener) => opener > index)) await outside!.closeTab();
      return traceLoop(trace, progress.trace, move);
    }
    const isFirst =
      !progress.acted && !progress.trace.some((line) => line.index !== undefined && line.outcome === 'done');
    const line = trace.begin(step.op, captionOf(step, args), index);
    if (move.isSkipped)
      return trace.end('skipped', step.when ? '`when` is blank' : 'an argument was left out');
    const guard =
      isFirst && !step.more && this.#mayGuardChange && !progress.failure ? this.#guard : undefined;
    pace.interrupt = () => {
      this.#errors?.throwIfNew();
      // The page may have come to satisfy the guard while the first step waited.
      const mayHold = guard && line.waitMs && progress.next === at && !pace.activity.pending('guard');
      if (mayHold && guard.kind === (reader.find(guard.query, this.args).length ? 'present' : 'absent'))
        throw new GuardHeld();
    };
    const isLast = (): boolean => !this.#ahead(move.past!).some(({ isSure }) => isSure);
    if (step.if && !progress.paging && !(await holds(this.#reading(args, step), step.if, isLast()))) {
      trace.end('skipped', '`if` does not hold');
      return move.past;
    }
    if (step.op === 'forEach') return traceLoop(trace, progress.trace, move);
    if (step.more) await seek(this.#reading(args, step), step);
    await beforeStep(move);
    await this.#perform(move, at);
    if (step.opens) return outside!.enterTab(move).then(() => progress.next);
    trace.end('done');
  }

  /** `at` is absent for an action that is not one of the tool's steps. */
  async #perform(
    move: Action,
    at?: number,
    ahead = this.#ahead(at === undefined ? 0 : at + 1),
  ): Promise<void> {
    const { pace, device } = this.instruments;
    const { step } = move;
    const context = this.#contextOf(move, ahead, at);
    await pace.proceed();
    if (isAction(step)) await device.prepare();
    await perform(context);
    if (!isAction(step)) return;
    // Some of what an action sets off is first heard of in a task of its own.
    await (pace.watcher.hasChanged() ? nextTask() : microtasks());
    await pace.proceed();
    this.progress.awaitedRoute = undefined;
  }

  #contextOf(
    { step, args, reader = this.instruments.reader }: Action,
    ahead: Ahead = [],
    at?: number,
  ): StepContext {
    const { call, progress } = this;
    const { device, pace, journal, trace, mayVisit } = this.instruments;
    const timeoutMs = timeoutOf(call, step);
    // A wait that may not come cannot be left to judge this step.
    const later = ahead.flatMap((move) => (move.isSure || isAction(move.step) ? move.step : []));
    return {
      ...{ step, later, timeoutMs, args, reader, device, pace, journal, mayVisit },
      readsList: this.#tool.returns?.kind === 'list',
      tool: call.tool,
      views: call.layer.views,
      secrets: progress.secrets,
      aim: (matches, target) => trace.aim?.(matches, target),
      touch: (element) => this.#touch(step, ahead, at, element),
    };
  }

  #touch(step: Step, ahead: Ahead, at: number | undefined, element?: Element): void {
    const { progress } = this;
    const { pace, navigation, reader, journal, onTouch } = this.instruments;
    pace.throwIfHalted();
    progress.acted = true;
    // A field that is filled again is an earlier step's.
    if (at !== undefined && at >= progress.next!) {
      progress.next = at + 1;
      progress.opening = step.opens && Date.now();
      progress.unsent =
        step.op === 'fill' || step.op === 'choose' ? [...(progress.unsent ?? []), at] : undefined;
    }
    if (step.op === 'navigate') progress.awaitedRoute = step.route;
    if (element) navigation.watchAround(element, timeoutOf(this.call, step));
    pace.watcher.watch(reader.roots());
    const sightings = this.#sight(ahead);
    const following = ahead[0]?.step;
    progress.wasShownBefore = following?.op === 'waitFor' && sightings.has(following.query!);
    this.#errors?.beforeAction();
    pace.watcher.mark();
    onTouch();
    this.instruments.outside?.touch();
    journal.beginAction(step, sightings);
  }

  /** What could pass for the answer to the action that is about to be taken. */
  #sight(ahead: Ahead): Map<Query, Sighting> {
    const { reader } = this.instruments;
    const sightings = new Map<Query, Sighting>();
    for (const { step, args, isSure } of ahead) {
      if (isAction(step) && isSure) return sightings;
      const found = step.query && !isAction(step) ? reader.find(step.query, args) : [];
      if (firstShown(found, step)) sightings.set(step.query!, sight(found));
    }
    for (const [, { query, fields }] of partsOf(this.#tool.returns))
      sightings.set(query!, sight(reader.find(query!, this.args, { every: Boolean(fields) })));
    return sightings;
  }

  /** Ends the last action, where no wait or read has: the page gets its chance to refuse it. */
  async #letPageAnswer(): Promise<void> {
    const { call, progress } = this;
    const { pace, journal } = this.instruments;
    if (!progress.acted) return;
    const { lastAction } = journal;
    const timeoutMs = timeoutOf(call, lastAction?.step);
    journal.filled.commit();
    const isVouchedFor = lastAction ? lastAction.evidence : progress.trace.some(({ op }) => op === 'returns');
    if (isVouchedFor && !journal.filled.hasBlurred) return journal.filled.checkUnsent();
    const moment =
      !lastAction || isVouchedFor
        ? 'fresh'
        : lastAction.step.dialog && !lastAction.dialogAt
          ? 'old'
          : 'vague';
    const isSettled = await pace.settled(moment, timeoutMs);
    // Out of time, only a write that is still open leaves the outcome in doubt.
    if (!isSettled && lastAction && pace.activity.isWriting(lastAction.firstTurn))
      await pace.untilSettled('old', 0);
    journal.throwIfErrorPage();
    const failure = lastAction && !isVouchedFor && pace.activity.failureSince(lastAction.firstTurn);
    if (lastAction && pace.activity.hasEffect(lastAction.turn)) journal.filled.noteAnswered();
    if (failure && (failure.isWrite || !partsOf(this.#tool.returns).length))
      throw new Failure(describeFailure(failure));
    journal.filled.checkUnsent();
  }

  #reading(args = this.args, step = this.#tool.steps?.at(-1)): Reading {
    const { call, progress } = this;
    const act: Reading['act'] = (action, reader) => {
      // To the action, the reading is a wait that judges it, and then another action.
      const ahead = [{ op: 'waitFor' }, action].map((step) => ({ step, args, isSure: true }));
      return this.#perform({ step: { ...action, timeoutMs }, args, reader }, undefined, ahead as Ahead);
    };
    const timeoutMs = timeoutOf(call, step);
    return { ...this.instruments, tool: call.tool, args, progress, timeoutMs, act };
  }

  async #read(): Promise<Partial<Envelope>> {
    const { returns } = this.#tool;
    const { trace } = this.instruments;
    const parts = partsOf(returns);
    if (!parts.length) return {};
    trace.begin(
      'returns',
      returns!.query ? captionOf(returns!, this.args) : parts.map(([key]) => key).join(', '),
    );
    const result = await read(this.#reading(), returns!);
    trace.end('done');
    return result;
  }
}
