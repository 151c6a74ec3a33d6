/** Takes one step at a time for a script, and keeps the run's books on each action. */
import { isAction, STEP_TRAITS } from '../../ir/steps';
import type { Args, Query, Step } from '../../ir/types';
import { microtasks, nextTask } from '../activity/clock';
import { describeFailure } from '../activity/failures';
import type { Device } from '../input/device';
import { Failure } from '../outcomes';
import { recallChoice } from '../steps/choose';
import type { StepContext } from '../steps/context';
import { sight, type Sighting } from '../steps/evidence';
import { recallFill } from '../steps/fill';
import { perform } from '../steps/kinds';
import { alarmsIn, formAlarms, isError, newAlarms, throwIfRefused } from '../steps/refusal';
import { firstShown } from '../steps/wait-for';
import { timeoutOf, type Call, type Progress } from './call';
import { digestOf } from './gathered';
import type { ErrorWatch } from './fail-on';
import type { Outside } from './outside';
import { movesFrom, type Move, type Plan } from './plan';
import { partsOf } from './read';
import { errorStatusOf, type Reading } from './reading';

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

export class Performer {
  constructor(
    private readonly call: Call,
    private readonly args: Args,
    private readonly plan: Plan,
    private readonly progress: Progress,
    private readonly instruments: Instruments,
    private readonly errors?: ErrorWatch,
  ) {}

  /** Takes up, in a new document, what the last one left. */
  async arrive(): Promise<void> {
    const { progress, call } = this;
    const { journal, navigation, trace, pace } = this.instruments;
    const { headedFor, wasShownBefore, awaitedRoute: route, unsent = [] } = progress;
    Object.assign(journal, { headedFor, wasShownBefore, errorStatus: errorStatusOf(navigation) });
    if (progress.opening) return this.instruments.outside!.enterTab(this.plan.moves[progress.at!]!);
    if (route) {
      trace.begin('waitFor', route);
      await perform(this.#contextOf({ step: { op: 'waitFor', route }, args: this.args }));
      progress.awaitedRoute = undefined;
      trace.end('done');
    }
    if (!unsent.length) return;
    await pace.settled('act-on-new', timeoutOf(call));
    for (const at of unsent) {
      const context = this.#contextOf(this.plan.moves[at]!);
      (context.step.op === 'fill' ? recallFill : recallChoice)(context);
    }
  }

  ahead(from: number): Ahead {
    return movesFrom(this.plan, from, Boolean(this.progress.failure));
  }

  /** `at` is absent for an action that is not one of the tool's steps. */
  async perform(move: Action, at?: number, ahead = this.ahead(at === undefined ? 0 : at + 1)): Promise<void> {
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
      readsList: this.call.tool?.returns?.kind === 'list',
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
    const hasFilled = progress.unsent;
    // A field that is filled again is an earlier step's.
    if (at !== undefined && at >= progress.next!) {
      progress.next = at + 1;
      progress.opening = step.opens && Date.now();
      const { commits, leaves } = STEP_TRAITS[step.op];
      if (step.op === 'fill' || step.op === 'choose') progress.unsent = [...(progress.unsent ?? []), at];
      else if (commits || leaves) progress.unsent = undefined;
    }
    if (step.op === 'navigate') progress.awaitedRoute = step.route;
    if (element) navigation.watchAround(element, timeoutOf(this.call, step));
    pace.watcher.watch(reader.roots());
    const sightings = this.#sight(ahead);
    const following = ahead[0]?.step;
    progress.wasShownBefore = following?.op === 'waitFor' && sightings.has(following.query!);
    const mayLackEvidence = !following || progress.wasShownBefore;
    const maySend = mayLackEvidence && (STEP_TRAITS[step.op].commits || step.op === 'upload');
    const alarms = maySend ? alarmsIn(reader) : undefined;
    progress.sentFrom = maySend && hasFilled ? location.pathname : undefined;
    progress.oldAlarms = alarms?.texts.map(digestOf);
    this.errors?.beforeAction();
    pace.watcher.mark();
    onTouch();
    this.instruments.outside?.touch();
    journal.beginAction(step, sightings, alarms);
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
    for (const [, { query, fields }] of partsOf(this.call.tool?.returns))
      sightings.set(query!, sight(reader.find(query!, this.args, { every: Boolean(fields) })));
    return sightings;
  }

  /** Ends the last action, where no wait or read has: the page gets its chance to refuse it. */
  async letPageAnswer(): Promise<void> {
    const { call, progress } = this;
    const { pace, journal, reader } = this.instruments;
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
    if (failure && (failure.isWrite || !partsOf(this.call.tool?.returns).length))
      throw new Failure(describeFailure(failure));
    if (!isVouchedFor && !partsOf(call.tool?.returns).length && lastAction?.alarms) {
      const hasSent = lastAction.step.op === 'upload' || pace.activity.hasWritten(lastAction.turn);
      throwIfRefused(
        newAlarms(reader, lastAction.alarms).filter(([one]) => isError(one, hasSent, progress.sentFrom)),
      );
    }
    if (!lastAction && progress.sentFrom === location.pathname)
      throwIfRefused(formAlarms(reader, (text) => progress.oldAlarms!.includes(digestOf(text))));
    journal.filled.checkUnsent();
  }

  reading(args = this.args, step = this.call.tool?.steps.at(-1)): Reading {
    const { call, progress } = this;
    const act: Reading['act'] = (action, reader) => {
      // To the action, the reading is a wait that judges it, and then another action.
      const ahead = [{ op: 'waitFor' }, action].map((step) => ({ step, args, isSure: true }));
      return this.perform({ step: { ...action, timeoutMs }, args, reader }, undefined, ahead as Ahead);
    };
    const timeoutMs = timeoutOf(call, step);
    return { ...this.instruments, tool: call.tool, args, progress, timeoutMs, act };
  }
}
