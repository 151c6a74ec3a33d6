/** The life of one run: its answer, its dialogs, and its hand-over to the next document. */
import type { RunRecord } from '../../ir/run';
import { secretParams } from '../../ir/secrets';
import { isSkipped } from '../../ir/template';
import type { Envelope } from '../../ir/types';
import { RESULT_TOOL } from '../../ir/vocabulary';
import { checkArguments } from './arguments';
import { mayAct, type Call, type Host, type Progress } from './call';
import { PageError, watchErrors } from './fail-on';
import type { Leaver, NavigationWatch } from '../activity/navigation';
import { Failure } from '../outcomes';
import { createPace, type Pace } from '../activity/pace';
import { hooks, type DialogAnswer } from '../page-hooks';
import { privacyRules } from '../query/privacy';
import { createReader, type Reader } from '../query/reader';
import { playScript, success } from './script';
import type { Extras, RunMemory } from '../stage';
import { now } from '../activity/clock';
import { createTrace, type Trace } from './trace';

const PENDING: Envelope = {
  ok: true,
  pending: true,
  message: `The page is loading, and the run will finish there. Do not call this tool again: call ${RESULT_TOOL} for the outcome.`,
  guidance: [{ tool: RESULT_TOOL, reason: 'collect the result of this call', when: 'after_navigation' }],
};

/** How long a last step that expects a dialog waits for one that the page opens late. */
const LATE_DIALOG_MS = 500;

/** Ends the work in this document without ending the run. */
class HandedOver extends Error {}

export class Run<Kind extends Call = Call> {
  #resolveAnswer!: (envelope: Envelope) => void;
  /** What a caller in this document is told: the final envelope, or `pending` if the page leaves first. */
  readonly answer = new Promise<Envelope>((resolve) => (this.#resolveAnswer = resolve));
  /** The final envelope, once there is one. */
  envelope?: Envelope;
  status?: RunRecord['status'];
  readonly trace: Trace;
  readonly pace: Pace;
  protected readonly reader: Reader;
  protected extras?: Extras;
  protected readonly memory: RunMemory = {};

  constructor(
    readonly call: Kind,
    private readonly host: Host,
    protected readonly navigation: NavigationWatch,
    readonly progress: Progress = { trace: [], secrets: secretParams(call.tool) },
  ) {
    this.trace = createTrace(call, progress);
    this.reader = createReader({
      document,
      shadows: host.shadows,
      privacy: () => privacyRules(call.corpus, location, call.tool),
    });
    this.pace = createPace(navigation, this.reader, this.trace);
  }

  /** Runs the tool once `turn` resolves. Never rejects. */
  async play(turn: Promise<unknown> | undefined): Promise<void> {
    const { call, host, navigation, progress, reader, trace, memory, pace } = this;
    const { tool } = call;
    try {
      const args = (progress.args ??= checkArguments(tool, call.args));
      if (turn) await turn;
      await pace.proceed();
      if (mayAct(call)) hooks.send('watchActions', null);
      const envelope = await playScript({
        ...call,
        ...pace,
        ...this.extras,
        args,
        host,
        navigation,
        progress,
        reader,
        trace,
        memory,
        errorWatch: tool.failOn && watchErrors(tool.failOn, reader, args, Boolean(progress.next)),
      });
      if (memory.lastAction?.dialog && memory.lastAction === tool.steps.at(-1))
        await pace.within(LATE_DIALOG_MS, () => memory.dialogAt);
      await pace.proceed();
      this.end(envelope);
    } catch (error) {
      // A step may stumble over a page that is unloading. Whether it failed depends on whether the page stays.
      await pace.proceed().then(
        () => this.fail(error as Error),
        (halt: Error) => this.fail(halt),
      );
    }
    pace.watcher.unwatch();
  }

  protected fail(error: Error): void {
    if (error instanceof HandedOver || this.envelope) return;
    const cause = error?.message ?? String(error);
    const message = this.trace.fail(cause);
    this.end({ ok: false, message: error instanceof PageError ? this.trace.mask(cause) : message });
  }

  protected end(envelope: Envelope): void {
    this.status = 'ended';
    this.#resolveAnswer((this.envelope ??= envelope));
  }

  /** Ends the run at once. Whatever it is waiting for, it does nothing more. */
  cancel(cause: string): void {
    const failure = new Failure(cause);
    this.pace.halt(failure);
    this.fail(failure);
  }

  /** With no answer, the dialog opens for the person. */
  dialogOpening(dialog: string): DialogAnswer | undefined {
    const { memory } = this;
    if (!memory.lastAction || this.envelope) return;
    memory.dialogAt = now();
    this.pace.watcher.wake();
    if (memory.lastAction.dialog || !navigator.userAgent.includes('Headless'))
      return memory.lastAction.dialog;
    this.cancel(
      `the page opened the ${dialog}, and nobody is there to answer; give the step "dialog: accept" or "dialog: dismiss"`,
    );
    return 'dismiss';
  }

  dialogClosed(): void {
    if (this.memory.dialogAt) this.pace.excuse(now() - this.memory.dialogAt);
  }

  /** Whether the line that is under way has reached the page. */
  protected hasTouched(): boolean {
    const { line } = this.trace;
    return line?.op === 'navigate' || (line?.index ?? Infinity) < this.progress.next!;
  }

  /** The document is about to be replaced. Resolves to true if it stays after all, and the run with it. */
  async leave(by: Leaver): Promise<boolean> {
    const { call, progress, trace, pace } = this;
    if (by !== 'page') this.cancel('cancelled, because the user left the page');
    if (this.status === 'navigating' || this.envelope) return false;
    const { steps, returns, failOn } = call.tool;
    const stepsLeft =
      progress.next === undefined ||
      steps.slice(progress.next).some((step) => !isSkipped(step, progress.args!));
    const envelope =
      stepsLeft || returns?.query || failOn || progress.awaitedRoute ? undefined : success(call.tool);
    if (!envelope && call.caller === 'agent') progress.owedTo ??= location.origin;
    pace.hold();
    this.status = 'navigating';
    if (this.hasTouched()) trace.end('done');
    const finished = progress.trace.filter((line) => line !== trace.line);
    const stays = this.host.handOver({ ...progress, trace: finished }, envelope);
    this.#resolveAnswer(envelope ?? PENDING);

    if (!(await stays) || this.status !== 'navigating') return false;
    this.navigation.isLeaving = false;
    this.status = 'running';
    pace.release();
    return true;
  }

  /** The document is gone, or frozen in the back/forward cache. Nothing of the run may wake up in it. */
  abandon(): void {
    if (this.status !== 'navigating') return this.cancel('cancelled, because the page was closed or left');
    this.status = 'ended';
    this.pace.halt(new HandedOver());
  }
}
