/** The life of one run in one document: its answer, its dialogs, and its hand-over to the next. */
import { redactForCaller, secretValues } from '../../ir/redact';
import type { RunRecord } from '../../ir/run';
import { secretParams, straySecrets } from '../../ir/secrets';
import type { Args, Envelope } from '../../ir/types';
import type { UnseenWork } from '../activity/activity';
import { now } from '../activity/clock';
import type { Leaver, NavigationWatch } from '../activity/navigation';
import { Pace } from '../activity/pace';
import { TIMINGS } from '../activity/timings';
import { editorValue, wholeTextsIn } from '../controls/editor-reading';
import type { DeepDom, Device } from '../input/device';
import { Failure } from '../outcomes';
import { hooks, type DialogAnswer } from '../page-hooks';
import { privacyRules } from '../query/privacy';
import { createReader, type Reader } from '../query/reader';
import type { ShadowAccess } from '../query/tree';
import { Journal } from '../steps/journal';
import { checkArguments } from './arguments';
import { mayAct, NEEDS_REAL_INPUT, type Call, type Progress } from './call';
import { alreadyRun, failure, firstFailure, loopsSoFar, nameOf, pending } from './envelope';
import { PageError } from './fail-on';
import type { Checkpoint } from './handover';
import { reachesOutside, type Outside } from './outside';
import { planOf, type Move } from './plan';
import { Script } from './script';
import { withoutSpentFiles } from './spent-files';
import type { Trace } from './trace';

/** Does for a run what differs between the extension and the standalone runtime. */
export interface Host {
  shadows: ShadowAccess;
  /** Gives the checkpoint to its keeper. Resolves to true if this document stays and has reclaimed it. */
  handOver(checkpoint: Checkpoint, run: Run): Promise<boolean>;
  /** Whether an argument may lead to this other origin. */
  mayVisit(call: Call, origin: string): Promise<boolean>;
  deviceFor(call: Call, dom: DeepDom): Device;
  Trace: typeof Trace;
  unseenWork?: UnseenWork;
  observers: RunObserver[];
}

export interface RunObserver {
  /** `isUrgent` news must go out before this returns: the page is about to block or unload. */
  changed?(run: Run, isUrgent: boolean): void;
  /** The step waits for the promise, if there is one. */
  beforeStep?(run: Run, move: Move): Promise<void> | void;
  /** The last look at the page for a run that ends short of its last step. */
  endingEarly?(run: Run): void;
}

/** Ends the work in this document without ending the run. */
class HandedOver extends Error {}

export class Run {
  readonly #answer = Promise.withResolvers<Envelope>();
  /** What a caller in this document is told: the final envelope, or `pending` if the page leaves first. */
  readonly answer = this.#answer.promise;
  protected readonly tell = this.#answer.resolve;
  /** The final envelope, once there is one. */
  envelope?: Envelope;
  status: RunRecord['status'] = 'running';
  readonly progress: Progress;
  readonly trace: Trace;
  readonly pace: Pace;
  readonly reader: Reader;
  protected journal: Journal;
  /** Only the extension has one. */
  protected readonly outside?: Outside;
  #touchedAt = -Infinity;

  constructor(
    readonly call: Call,
    private readonly host: Host,
    readonly navigation: NavigationWatch,
    progress?: Progress,
  ) {
    const { tool, layer, args } = call;
    const secrets = tool ? [...secretParams(tool), ...straySecrets(tool, args), ...(call.secrets ?? [])] : [];
    this.progress = progress ?? { startedAt: Date.now(), trace: [], secrets };
    this.trace = new host.Trace(this.progress);
    this.reader = createReader({
      document,
      shadows: host.shadows,
      editorValue,
      wholeTextsIn,
      privacy: () => privacyRules(layer, location, tool),
    });
    this.pace = new Pace({
      navigation,
      ignoredRequests: layer.ignoreRequests ?? [],
      unseenWork: host.unseenWork,
      roots: this.reader.roots,
      onWaited: (ms, work) => this.trace.waited(ms, work),
    });
    this.journal = new Journal(this.pace.activity);
  }

  setStatus(status: RunRecord['status'], isUrgent = status !== 'running'): void {
    if (this.status === 'ended') return;
    this.status = status;
    for (const observer of this.host.observers) observer.changed?.(this, isUrgent);
  }

  /** Runs the call once `turn` resolves. Never rejects. */
  async play(turn: Promise<unknown> | undefined): Promise<void> {
    const { call, progress, pace } = this;
    this.setStatus('running');
    try {
      if (call.tool?.input === 'real' && call.input !== 'real') throw new Failure(NEEDS_REAL_INPUT);
      if (reachesOutside(call.tool) && !this.outside)
        throw new Failure('only the Sightkick extension can follow a new tab or a download');
      const args = (progress.args ??= call.tool ? checkArguments(call.tool, call.args) : {});
      if (turn) await turn;
      await pace.proceed();
      if (mayAct(call)) hooks.send('watchActions', null);
      if (this.outside) await this.outside.watch();
      const envelope = progress.failure ? await this.#tidyUp(true) : await this.#scriptOf(args).play();
      await pace.proceed();
      if (envelope.skipped) this.#lookLast();
      this.#end(envelope);
    } catch (error) {
      // A step may stumble over a page that is unloading. Whether it failed depends on whether the page stays.
      await pace
        .proceed()
        .then(() => this.#recover(error as Error))
        .catch((halt: Error) => this.#fail(halt));
    }
    pace.close();
  }

  #scriptOf(args: Args): Script {
    const { call, host, navigation, progress, reader, trace, pace } = this;
    return new Script(call, args, progress, {
      ...{ navigation, reader, trace, pace, journal: this.journal },
      outside: this.outside,
      device: host.deviceFor(call, reader),
      mayVisit: (origin) => host.mayVisit(call, origin),
      beforeStep: (move) => Promise.all(host.observers.map((observer) => observer.beforeStep?.(this, move))),
      onTouch: () => (this.#touchedAt = now()),
    });
  }

  /** Fails the run, after its `on_fail` if its steps had begun. */
  async #recover(error: Error): Promise<void> {
    const { call, progress, pace } = this;
    if (!call.tool?.onFail || progress.next === undefined || progress.failure) return this.#fail(error);
    progress.failure = this.#redacted(this.#failureOf(error));
    progress.next = planOf(call.tool, progress.args!).end;
    progress.unsent = progress.awaitedRoute = progress.gathered = progress.paging = undefined;
    // What the failed steps left undone or refused must not stop these.
    this.journal = new Journal(pace.activity);
    const envelope = await this.#tidyUp(false);
    await pace.proceed();
    this.#end(envelope);
  }

  async #tidyUp(isNewDocument: boolean): Promise<Envelope> {
    const { progress } = this;
    await this.#scriptOf(progress.args!)
      .tidyUp(isNewDocument)
      .catch((error: Error) => this.pace.proceed().then(() => this.trace.end('failed', error.message)));
    return progress.failure!;
  }

  #lookLast(): void {
    for (const observer of this.host.observers) observer.endingEarly?.(this);
  }

  #failureOf(error: Error): Envelope {
    const { call, progress, trace } = this;
    this.#lookLast();
    const { line } = trace;
    const cause = error?.message ?? String(error);
    trace.end('failed', cause);
    for (const loop of progress.trace) if (loop.outcome === 'running') loop.outcome = 'failed';
    const place = line ? `${nameOf(line)}: ` : '';
    const saysWhatRan = line ? call.tool?.steps.length : progress.next;
    const isInPageWords = error instanceof PageError;
    const history = isInPageWords ? loopsSoFar(progress.trace) : saysWhatRan && alreadyRun(progress.trace);
    const message =
      (isInPageWords ? cause : place + cause) +
      (history ? `${/[.!?]$/.test(cause) ? '' : '.'} ${history}.` : '');
    return failure(message, location.href, progress.acted);
  }

  #fail(error: Error, isUrgent?: boolean): void {
    if (!(error instanceof HandedOver || this.envelope)) this.#end(this.#failureOf(error), isUrgent);
  }

  #redacted(envelope: Envelope): Envelope {
    return redactForCaller(envelope, secretValues(this.call.args, this.progress.secrets));
  }

  #end(envelope: Envelope, isUrgent = false): void {
    this.tell((this.envelope ??= this.#redacted(firstFailure(this.progress) ?? envelope)));
    this.setStatus('ended', isUrgent);
  }

  /** Ends the run at once. Whatever it is waiting for, it does nothing more. */
  cancel(cause: string): void {
    const error = new Failure(cause);
    this.pace.halt(error);
    this.#fail(error, true);
  }

  /** With no answer, the dialog opens for the person. */
  dialogOpening(dialog: string): DialogAnswer | undefined {
    const { lastAction } = this.journal;
    if (!lastAction || this.envelope) return;
    const answer = lastAction.step.dialog;
    lastAction.dialogAt = now();
    this.pace.watcher.wake();
    if (!answer && navigator.userAgent.includes('Headless')) {
      this.cancel(
        `the page opened the ${dialog}, and nobody is there to answer; give the step "dialog: accept" or "dialog: dismiss"`,
      );
      return 'dismiss';
    }
    this.progress.trace.at(-1)!.note = answer
      ? `${answer}ed the ${dialog}`
      : `waiting for a person to answer the ${dialog}`;
    if (!answer) this.setStatus('dialog');
    return answer;
  }

  dialogClosed(): void {
    if (this.status !== 'dialog') return;
    this.pace.excuse(now() - this.journal.lastAction!.dialogAt!);
    this.progress.trace.at(-1)!.note = 'a person answered the dialog';
    this.setStatus('running');
  }

  /** Whether the line that is under way has reached the page. */
  protected hasTouched(): boolean {
    const { line } = this.trace;
    const { at, next, awaitedRoute } = this.progress;
    return line?.index === undefined ? Boolean(line && awaitedRoute) : at! < next!;
  }

  protected checkpoint(): Checkpoint {
    const { call, progress, trace } = this;
    const { headedFor, isWaitMet } = this.journal;
    if (this.hasTouched()) trace.end('done', 'led to a page load');
    const lines = progress.trace.filter((line) => line !== trace.line);
    const onward = { ...progress, headedFor, trace: lines };
    if (isWaitMet && trace.line?.index !== undefined) {
      lines.push({ ...trace.line, outcome: 'done' });
      onward.next = progress.at! + 1;
    }
    return withoutSpentFiles({ call, progress: onward });
  }

  /**
   * The document is about to be replaced. Resolves to true if it stays after all, and the run with it. An
   * agent collects the result with `ticket`.
   */
  async leave(by: Leaver, ticket?: string): Promise<boolean> {
    const { call, progress, pace } = this;
    // Real input is user input as far as the browser can tell.
    const mayBeOwn =
      call.input === 'real' && (this.hasTouched() || now() - this.#touchedAt < TIMINGS.ownInput);
    if (by === 'browser' || (by === 'user-input' && !mayBeOwn))
      this.cancel('cancelled, because the user left the page');
    const [unfinished] = this.journal.unfinished;
    if (unfinished) this.cancel(`the page was left before ${unfinished}`);
    if (this.status === 'navigating' || this.envelope) return false;
    if (call.caller === 'agent') progress.ticket ??= ticket;
    pace.hold();
    this.status = 'navigating';
    const stays = this.host.handOver(this.checkpoint(), this);
    this.tell(pending(progress.ticket ?? ''));

    if (!(await stays) || this.status !== 'navigating') return false;
    this.navigation.isLeaving = false;
    this.journal.noteStayed();
    this.setStatus('running');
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
