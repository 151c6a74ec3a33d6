/** The order of a run: view, guard, steps, read. */
import { matchesRoute } from '../../ir/route';
import { isAction, STEP_TRAITS } from '../../ir/steps';
import type { Args, Envelope, Tool } from '../../ir/types';
import { Failure } from '../outcomes';
import { blankPredicates } from './arguments';
import type { Call, Progress } from './call';
import { learnForAction } from './column-search';
import { holds } from './condition';
import { success } from './envelope';
import { watchErrors, type ErrorWatch } from './fail-on';
import { traceLoop } from './loop';
import { downloads } from './outside';
import { Performer, type Instruments } from './performer';
import { planOf, type Move, type Plan } from './plan';
import { partsOf, read, testGuard } from './read';
import { missedAddress } from './reading';
import { seek } from './seek';
import { captionOf } from './trace';

class GuardHeld extends Error {}

/** Plays what is left of a call in this document. */
export class Script {
  readonly #tool: Partial<Tool>;
  readonly #plan: Plan;
  readonly #guard: Tool['guard'];
  readonly #errors?: ErrorWatch;
  readonly #performer: Performer;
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
    this.#performer = new Performer(call, args, this.#plan, progress, instruments, this.#errors);
  }

  async play(): Promise<Envelope> {
    const { call, progress } = this;
    const { pace, trace, journal } = this.instruments;
    pace.interrupt = this.#errors?.throwIfNew;
    pace.remark = this.#errors?.remark;
    if (progress.acted) await this.#performer.arrive();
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
    await this.#performer.letPageAnswer();
    return success(call, {
      ...result,
      ...((missedAddress(journal) || progress.tabs?.length) && { url: location.href }),
    });
  }

  /** Plays what is left of `on_fail`. */
  async tidyUp(isNewDocument: boolean): Promise<void> {
    const { pace } = this.instruments;
    pace.interrupt = pace.remark = undefined;
    if (isNewDocument) await this.#performer.arrive();
    await this.#takeSteps(this.#plan.moves.length);
    await this.#performer.letPageAnswer();
  }

  async #reachView(): Promise<void> {
    const { call, args } = this;
    const { view, offView } = call;
    if (!view || offView === 'run' || matchesRoute(view.route, location)) return;
    if (!offView || this.progress.acted)
      throw new Failure(
        `${call.tool?.name} runs on the view ${view.name} (${view.route}), and the page has left it`,
      );
    const [first] = this.#performer.ahead(0);
    if (first?.isSure && STEP_TRAITS[first.step.op].leaves) return;
    this.instruments.trace.begin('navigate', view.name);
    await this.#performer.perform({ step: { op: 'navigate', view: view.name, route: view.route }, args });
    this.instruments.trace.end('done');
  }

  async #testGuard(): Promise<void> {
    const guard = this.#guard;
    if (!guard) return;
    const { trace, reader } = this.instruments;
    trace.begin('guard', captionOf(guard, this.args));
    const state = (await testGuard(this.#performer.reading(), guard)) ? 'present' : 'absent';
    trace.end('done', `${state}, so the steps ${state === guard.kind ? 'are skipped' : 'run'}`);
    if (state === guard.kind) throw new GuardHeld();
    this.#mayGuardChange = state === 'absent' || reader.find(guard.query, this.args).length > 0;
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
      await this.#performer.letPageAnswer();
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
    const isLast = (): boolean => !this.#performer.ahead(move.past!).some(({ isSure }) => isSure);
    if (
      step.if &&
      !progress.paging &&
      !(await holds(this.#performer.reading(args, step), step.if, isLast()))
    ) {
      trace.end('skipped', '`if` does not hold');
      return move.past;
    }
    if (step.op === 'forEach') return traceLoop(trace, progress.trace, move);
    if (step.more) await seek(this.#performer.reading(args, step), step);
    if (step.query && isAction(step)) await learnForAction(this.#performer.reading(args, step), step.query);
    await beforeStep(move);
    await this.#performer.perform(move, at);
    reader.learnt.recall = undefined;
    if (step.opens) return outside!.enterTab(move).then(() => progress.next);
    trace.end('done');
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
    const result = await read(this.#performer.reading(), returns!);
    trace.end('done');
    return result;
  }
}
