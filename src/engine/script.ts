/** The order of a run: view, guard, steps, read. */
import { matchesRoute } from '../ir/route';
import { isSkipped, placeholders } from '../ir/template';
import { acts, isAction } from '../ir/tool';
import type { Args, Envelope, Query, Step, Tool } from '../ir/types';
import { DEFAULT_TIMEOUT_MS } from '../ir/vocabulary';
import type { ActionContext, RunMemory } from './actions/context';
import { checkFilled, commitField } from './actions/focus';
import { perform } from './actions/perform';
import { blankPredicates } from './arguments';
import type { Call, Host, Progress } from './call';
import { isRendered } from './dom';
import { ErrorWatch } from './fail-on';
import type { NavigationWatch } from './navigation-watch';
import { OldMatches } from './old-matches';
import { Blocked, Failure } from './outcomes';
import { Timeout, type Pace } from './pace';
import type { Reader } from './reader';
import { microtasks, nextTask, now } from './timing';
import { labelOf, type Trace } from './trace';

/** A page may still be filling in for this long after a load or a route change. */
const ARRIVAL_MS = 2000;
/** A wait that lasts this long may be waiting for the last field to lose focus. */
const COMMIT_AFTER_MS = 250;

export interface Stage {
  call: Call;
  args: Args;
  progress: Progress;
  host: Host;
  navigation: NavigationWatch;
  reader: Reader;
  pace: Pace;
  trace: Trace;
  /** Called before each step; resolves when it may run. */
  beforeStep(step: Step): Promise<void> | undefined;
  /** Called when a step first touches the page. */
  onTouch(step: Step): void;
}

class GuardHeld extends Error {}

export const success = (tool: Tool, result?: Partial<Envelope>): Envelope => ({
  ok: true,
  ...result,
  ...(tool.guidance && { guidance: tool.guidance }),
});

const guardHolds = (kind: 'present' | 'absent', found: Element[]): boolean =>
  kind === 'present' ? found.length > 0 : found.length === 0;

const firstShown = (found: Element[], { state }: Step): Element | undefined =>
  state === 'attached' ? found[0] : found.find(isRendered);

export class Script {
  readonly #tool: Tool;
  readonly #errors?: ErrorWatch;
  readonly #memory: RunMemory = {};
  /** What the page has had no chance to answer: the last action, unless a wait has seen a change since. */
  #isUnanswered = false;
  /** For the wait that comes next. */
  #old?: OldMatches;

  constructor(private readonly stage: Stage) {
    this.#tool = stage.call.tool;
    const { failOn } = this.#tool;
    this.#errors = failOn && new ErrorWatch(failOn, stage.reader, stage.args);
  }

  async play(): Promise<Envelope> {
    const { progress, pace, trace } = this.stage;
    if (progress.next) this.#errors?.afterPageLoad();
    if (progress.awaitedRoute) await this.#confirmRoute(progress.awaitedRoute);
    try {
      if (progress.next === undefined) {
        await this.#reachView();
        await this.#testGuard();
        progress.next = 0;
      }
      while (progress.next < this.#tool.steps.length) await this.#takeStep(progress.next);
    } catch (error) {
      if (!(error instanceof GuardHeld)) throw error;
      trace.end('skipped', 'the guard holds');
      pace.interrupt = undefined;
      const message = 'guard satisfied; steps skipped (already applied)';
      return success(this.#tool, { ...(await this.#read()), skipped: true, message });
    } finally {
      this.#forgetOld();
    }
    return success(this.#tool, await this.#finish());
  }

  #timeoutOf({ timeoutMs }: Partial<Step>): number {
    // The compiler writes the default into every wait, so there it does not count as the author's choice.
    const own = timeoutMs === DEFAULT_TIMEOUT_MS ? undefined : timeoutMs;
    return own || this.stage.call.timeoutMs || DEFAULT_TIMEOUT_MS;
  }

  async #confirmRoute(route: string): Promise<void> {
    const { trace, progress } = this.stage;
    trace.begin('waitFor', route);
    await this.#wait({ op: 'waitFor', route });
    progress.awaitedRoute = undefined;
    trace.end('done');
  }

  async #reachView(): Promise<void> {
    const { call, args, trace, pace } = this.stage;
    const view = this.#tool.ensureView;
    if (!view || call.offView === 'run' || matchesRoute(view.route, location)) return;
    if (!call.offView) {
      throw new Failure(
        `${this.#tool.name} runs on the view ${view.view} (${view.route}), and the page has left it`,
      );
    }
    const first = this.#tool.steps.find((step) => !isSkipped(step, args));
    if (first?.op === 'goto' || first?.op === 'navigate') return;
    const step: Step = { op: 'navigate', ...view };
    trace.begin('navigate', view.view);
    await perform(this.#contextFor(step));
    await pace.proceed();
    this.stage.progress.awaitedRoute = undefined;
    trace.end('done');
  }

  #find(query: Query, every = false): Element[] {
    return this.stage.reader.find(query, this.stage.args, { every });
  }

  /** The matches of a query. A page that has only just arrived gets some time to show one. */
  async #findPatiently(query: Query, every = false): Promise<Element[]> {
    const { navigation, pace } = this.stage;
    let found = this.#find(query, every);
    const leftMs = found.length ? 0 : navigation.arrivedAt + ARRIVAL_MS - now();
    if (leftMs > 0) await pace.within(leftMs, () => (found = this.#find(query, every)).length);
    return found;
  }

  /** Nothing, if an omitted argument would make the guard match every element. */
  get #guard(): Tool['guard'] {
    const { guard } = this.#tool;
    return guard && !blankPredicates(guard.query, this.stage.args).length ? guard : undefined;
  }

  async #testGuard(): Promise<void> {
    const { trace, args } = this.stage;
    if (!this.#guard) return;
    const { kind, query } = this.#guard;
    trace.begin('guard', labelOf({ query }, args));
    const found = kind === 'absent' ? await this.#findPatiently(query) : this.#find(query);
    trace.aim(found);
    const holds = guardHolds(kind, found);
    trace.end(
      'done',
      `${found.length ? 'present' : 'absent'}, so the steps ${holds ? 'are skipped' : 'run'}`,
    );
    if (holds) throw new GuardHeld();
  }

  async #takeStep(index: number): Promise<void> {
    const { args, progress, pace, trace } = this.stage;
    const step = this.#tool.steps[index]!;
    const isFirst = !progress.trace.some((line) => line.index !== undefined && line.outcome === 'done');
    const line = trace.begin(step.op, labelOf(step, args), index);
    if (isSkipped(step, args)) {
      trace.end('skipped', step.when ? '`when` is blank' : 'an argument was left out');
    } else {
      const guard = isFirst ? this.#guard : undefined;
      pace.interrupt = () => {
        this.#errors?.check();
        const isRetest = guard && line.waitMs > 0 && progress.next === index;
        if (isRetest && guardHolds(guard.kind, this.#find(guard.query))) throw new GuardHeld();
      };
      await this.stage.beforeStep(step);
      await (isAction(step) ? this.#act(step, index) : this.#wait(step));
      trace.end('done');
    }
    progress.next = index + 1;
  }

  #contextFor(step: Step, index?: number): ActionContext {
    const { call, args, progress, host, navigation, reader, pace, trace } = this.stage;
    const timeoutMs = this.#timeoutOf(step);
    return {
      step,
      tool: this.#tool,
      args,
      reader,
      timeoutMs,
      memory: this.#memory,
      real: call.via === 'real' ? host.realInput?.(call.id) : undefined,
      watcher: pace.watcher,
      until: (attempt) => pace.until(attempt, timeoutMs),
      within: (ms, condition) => pace.within(ms, condition),
      proceed: () => pace.proceed(),
      aim: (matches) => trace.aim(matches),
      markSecret: () =>
        progress.secrets.push(...placeholders(step.value).filter((name) => !progress.secrets.includes(name))),
      isSecret: () => placeholders(step.value).some((name) => progress.secrets.includes(name)),
      mayVisit: (origin) => host.isEnabledOn(call.layerId, origin),
      touch: (element) => {
        pace.throwIfStopped();
        if (index !== undefined) progress.next = index + 1;
        if (step.op === 'navigate') progress.awaitedRoute = step.route;
        if (element) navigation.watchAround(element, timeoutMs);
        pace.watcher.observe(reader.roots);
        if (index !== undefined) this.#noteOld(index + 1);
        pace.watcher.mark();
        this.#errors?.beforeAction();
        this.#isUnanswered = true;
        this.stage.onTouch(step);
      },
    };
  }

  /** Old matches matter where the run goes on to read the page, or to pick an element by its position. */
  #noteOld(from: number): void {
    this.#forgetOld();
    const { steps, returns, failOn } = this.#tool;
    const [wait, ...later] = steps.slice(from).filter((step) => !isSkipped(step, this.stage.args));
    if (!wait?.query || isAction(wait) || wait.state === 'gone') return;
    const action = later.find(isAction);
    if (!(action ? action.query?.index !== undefined : (returns?.query ?? failOn))) return;
    const found = this.#find(wait.query);
    if (firstShown(found, wait)) this.#old = new OldMatches(found);
  }

  #forgetOld(): void {
    this.#old?.forget();
    this.#old = undefined;
  }

  async #act(step: Step, index: number): Promise<void> {
    const { pace, progress } = this.stage;
    await pace.proceed();
    await perform(this.#contextFor(step, index));
    await microtasks();
    await pace.proceed();
    progress.awaitedRoute = undefined;
  }

  #look(step: Step, isLastLook: boolean): true | Blocked {
    const { query, route, state, target } = step;
    const { reader, args, trace } = this.stage;
    if (!query) {
      return (
        matchesRoute(route!, location) ||
        new Blocked(() => `the page was at ${location.pathname}, not ${route},`)
      );
    }
    const found = this.#find(query);
    const shown = firstShown(found, step);
    trace.aim(found, shown);
    if (state === 'gone') return !shown || new Blocked(() => 'still there');
    if (shown) return this.#old?.check(found, isLastLook) ?? true;
    this.#forgetOld();
    return new Blocked(() => (found.length ? 'hidden' : reader.explainMiss(query, args, target)));
  }

  async #wait(step: Step): Promise<void> {
    const { pace } = this.stage;
    const timeoutMs = this.#timeoutOf(step);
    const commitAt = now() + Math.min(COMMIT_AFTER_MS, timeoutMs / 2);
    const attempt = (isLastLook: boolean): true | Blocked => {
      if (now() > commitAt) commitField(this.#memory);
      return this.#look(step, isLastLook);
    };
    try {
      await pace.until(attempt, timeoutMs);
    } catch (error) {
      const standing = error instanceof Timeout && this.#errors?.standingText;
      throw standing ? new Failure(`${error.message}, while the page still says "${standing}"`) : error;
    }
    this.#memory.filled = undefined;
    this.#isUnanswered &&= !this.#old && !pace.watcher.hasChanged;
    this.#forgetOld();
  }

  async #finish(): Promise<Partial<Envelope>> {
    const { pace } = this.stage;
    const { returns } = this.#tool;
    if (!acts(this.#tool)) return this.#read();
    pace.interrupt = () => this.#errors?.check();
    // Suggestions that typing brought up would close with the focus, so such a list is read first.
    const readsFirst = returns?.kind === 'list' && pace.watcher.hasChanged;
    if (!readsFirst) commitField(this.#memory);
    if (this.#isUnanswered && (returns?.query || this.#errors)) await pace.letPageReact();
    else if (this.#memory.filled) await nextTask();
    await pace.proceed();
    checkFilled(this.#memory);
    this.#errors?.check();
    const result = await this.#read();
    commitField(this.#memory);
    return result;
  }

  async #read(): Promise<Partial<Envelope>> {
    const { reader, args, trace } = this.stage;
    const { kind, query, fields, extractor } = this.#tool.returns ?? {};
    if (!query) return {};
    trace.begin('returns', labelOf({ query }, args));
    const found = await this.#findPatiently(query, kind === 'list');
    trace.aim(found);
    const result =
      kind === 'list'
        ? { items: reader.readList(found, fields) }
        : found[0]
          ? { value: reader.read(found[0], extractor ?? { kind: 'text' }) }
          : { message: trace.mask(`no value: ${reader.explainMiss(query, args)}`) };
    trace.end('done');
    return result;
  }
}
