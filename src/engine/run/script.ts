/** The order of a run: view, guard, steps, read. */
import { matchesRoute } from '../../ir/route';
import { isAction, isSkipped, STEP_TRAITS } from '../../ir/steps';
import type { Args, Envelope, Query, Step, Tool } from '../../ir/types';
import { DEFAULT_TIMEOUT_MS } from '../../ir/vocabulary';
import { microtasks, nextTask } from '../activity/clock';
import { describeFailure } from '../activity/failures';
import type { Device } from '../input/device';
import { Failure } from '../outcomes';
import type { StepContext } from '../steps/context';
import { sight, type Sighting } from '../steps/evidence';
import { recallFill } from '../steps/fill';
import { perform } from '../steps/kinds';
import { firstShown } from '../steps/wait-for';
import { blankPredicates } from './arguments';
import type { Call, Progress } from './call';
import { success } from './envelope';
import { watchErrors, type ErrorWatch } from './fail-on';
import { errorStatusOf, missedAddress, read, testGuard, type Reading } from './read';
import { captionOf } from './trace';

class GuardHeld extends Error {}

/** What a script works with. */
export interface Instruments extends Omit<Reading, 'args' | 'timeoutMs'> {
  device: Device;
  mayVisit: StepContext['mayVisit'];
  /** Resolves when the step may run. */
  beforeStep(step: Step): Promise<unknown> | undefined;
  onTouch(): void;
}

export function timeoutOf(call: Call, step?: Step): number {
  // The compiler writes the default into every wait, as the reference does.
  const isDefault = step?.op === 'waitFor' && step.timeoutMs === DEFAULT_TIMEOUT_MS && !step.ownTimeout;
  return (!isDefault && step?.timeoutMs) || call.timeoutMs || DEFAULT_TIMEOUT_MS;
}

export const stepsFrom = ({ tool }: Call, index: number, args: Args): Step[] =>
  tool?.steps.slice(index).filter((step) => !isSkipped(step, args)) ?? [];

/** Plays what is left of a call in this document. */
export class Script {
  readonly #tool: Partial<Tool>;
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
    // An omitted argument would make a guard match every element.
    this.#guard = blankPredicates(guard?.query, args).length ? undefined : guard;
    this.#errors = failOn && watchErrors(failOn, instruments.reader, args, Boolean(progress.acted));
  }

  async play(): Promise<Envelope> {
    const { call, progress } = this;
    const { pace, trace, journal } = this.instruments;
    const { steps = [] } = this.#tool;
    pace.interrupt = this.#errors?.throwIfNew;
    pace.remark = this.#errors?.remark;
    if (progress.acted) await this.#arrive();
    try {
      if (progress.next === undefined) {
        await this.#reachView();
        await this.#testGuard();
      }
      for (let index = (progress.next ??= 0); index < steps.length; index++) {
        await this.#takeStep(steps[index]!, index);
        progress.next = index + 1;
      }
    } catch (error) {
      if (!(error instanceof GuardHeld)) throw error;
      trace.end('skipped', 'the guard holds');
      pace.interrupt = undefined;
      const message = 'guard satisfied; steps skipped (already applied)';
      return success(call, { ...(await this.#read()), skipped: true, message });
    }
    pace.interrupt = this.#errors?.throwIfNew;
    // Suggestions that typing brought up would close with the focus, so such a list is read first.
    if (this.#tool.returns?.kind !== 'list' || !pace.watcher.hasChanged()) journal.filled.commit();
    const result = await this.#read();
    await this.#letPageAnswer();
    return success(call, {
      ...result,
      ...(missedAddress(journal) && { url: location.href }),
    });
  }

  /** Takes up, in a new document, what the last one left. */
  async #arrive(): Promise<void> {
    const { progress, call } = this;
    const { journal, navigation, trace, pace } = this.instruments;
    const { headedFor, wasShownBefore, awaitedRoute: route, unsent = [] } = progress;
    Object.assign(journal, { headedFor, wasShownBefore, errorStatus: errorStatusOf(navigation) });
    if (route) {
      trace.begin('waitFor', route);
      await perform(this.#contextOf({ op: 'waitFor', route }, []));
      progress.awaitedRoute = undefined;
      trace.end('done');
    }
    if (!unsent.length) return;
    await pace.settled('act-on-new', timeoutOf(call));
    for (const index of unsent) recallFill(this.#contextOf(this.#tool.steps![index]!, []));
  }

  async #reachView(): Promise<void> {
    const { call, args } = this;
    const { view, offView } = call;
    if (!view || offView === 'run' || matchesRoute(view.route, location)) return;
    if (!offView || this.progress.acted)
      throw new Failure(
        `${call.tool?.name} runs on the view ${view.name} (${view.route}), and the page has left it`,
      );
    const [first] = stepsFrom(call, 0, args);
    if (first && STEP_TRAITS[first.op].leaves) return;
    this.instruments.trace.begin('navigate', view.name);
    await this.#perform({ op: 'navigate', view: view.name, route: view.route });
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

  async #takeStep(step: Step, index: number): Promise<void> {
    const { args, progress } = this;
    const { trace, pace, reader, beforeStep } = this.instruments;
    const isFirst = !progress.trace.some((line) => line.index !== undefined && line.outcome === 'done');
    const line = trace.begin(step.op, captionOf(step, args), index);
    if (isSkipped(step, args))
      return trace.end('skipped', step.when ? '`when` is blank' : 'an argument was left out');
    const guard = isFirst && this.#mayGuardChange ? this.#guard : undefined;
    pace.interrupt = () => {
      this.#errors?.throwIfNew();
      // The page may have come to satisfy the guard while the first step waited.
      const mayHold = guard && line.waitMs && progress.next === index && !pace.activity.pending('guard');
      if (mayHold && guard.kind === (reader.find(guard.query, args).length ? 'present' : 'absent'))
        throw new GuardHeld();
    };
    await beforeStep(step);
    await this.#perform(step, index);
    trace.end('done');
  }

  /** `index` is absent for an action that is not one of the tool's steps. */
  async #perform(step: Step, index?: number): Promise<void> {
    const { pace, device } = this.instruments;
    const context = this.#contextOf(
      step,
      stepsFrom(this.call, index === undefined ? 0 : index + 1, this.args),
      index,
    );
    await pace.proceed();
    if (isAction(step)) await device.prepare();
    await perform(context);
    if (!isAction(step)) return;
    // Some of what an action sets off is first heard of in a task of its own.
    await (pace.watcher.hasChanged() ? nextTask() : microtasks());
    await pace.proceed();
    this.progress.awaitedRoute = undefined;
  }

  #contextOf(step: Step, later: Step[], index?: number): StepContext {
    const { call, args, progress } = this;
    const { reader, device, pace, journal, trace, mayVisit } = this.instruments;
    const timeoutMs = timeoutOf(call, step);
    return {
      ...{ step, later, timeoutMs, args, reader, device, pace, journal, mayVisit },
      readsList: this.#tool.returns?.kind === 'list',
      tool: call.tool,
      views: call.layer.views,
      secrets: progress.secrets,
      aim: (matches, target) => trace.aim?.(matches, target),
      touch: (element) => this.#touch(step, later, index, element),
    };
  }

  #touch(step: Step, later: Step[], index: number | undefined, element?: Element): void {
    const { progress } = this;
    const { pace, navigation, reader, journal, onTouch } = this.instruments;
    pace.throwIfHalted();
    progress.acted = true;
    // A field that is filled again is an earlier step's.
    if (index !== undefined && index >= progress.next!) {
      progress.next = index + 1;
      progress.unsent = step.op === 'fill' ? [...(progress.unsent ?? []), index] : undefined;
    }
    if (step.op === 'navigate') progress.awaitedRoute = step.route;
    if (element) navigation.watchAround(element, timeoutOf(this.call, step));
    pace.watcher.watch(reader.roots());
    const sightings = this.#sight(later);
    progress.wasShownBefore = later[0]?.op === 'waitFor' && sightings.has(later[0].query!);
    this.#errors?.beforeAction();
    pace.watcher.mark();
    onTouch();
    journal.beginAction(step, sightings);
  }

  /** What could pass for the answer to the action that is about to be taken. */
  #sight(later: Step[]): Map<Query, Sighting> {
    const { reader } = this.instruments;
    const sightings = new Map<Query, Sighting>();
    for (const step of later) {
      if (isAction(step)) return sightings;
      const found = step.query ? reader.find(step.query, this.args) : [];
      if (firstShown(found, step)) sightings.set(step.query!, sight(found));
    }
    const { query, kind } = this.#tool.returns ?? {};
    return query
      ? sightings.set(query, sight(reader.find(query, this.args, { every: kind === 'list' })))
      : sightings;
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
    if (failure && (failure.isWrite || !this.#tool.returns?.query))
      throw new Failure(describeFailure(failure));
    journal.filled.checkUnsent();
  }

  #reading(): Reading {
    return {
      ...this.instruments,
      args: this.args,
      timeoutMs: timeoutOf(this.call, this.#tool.steps?.at(-1)),
    };
  }

  async #read(): Promise<Partial<Envelope>> {
    const { returns } = this.#tool;
    const { trace } = this.instruments;
    if (!returns?.query) return {};
    trace.begin('returns', captionOf(returns, this.args));
    const result = await read(this.#reading(), returns, returns.query);
    trace.end('done');
    return result;
  }
}
