/** The life of one run: its answer, its pauses, its dialogs, and its hand-over to the next document. */
import type { RunRecord } from '../ir/run';
import { secretParams } from '../ir/secrets';
import { isSkipped, placeholders } from '../ir/template';
import type { Args, Envelope, Step } from '../ir/types';
import { DEFAULT_TIMEOUT_MS, RESULT_TOOL } from '../ir/vocabulary';
import { checkArguments } from './arguments';
import { mayAct, type Call, type Host, type Progress, type RunView } from './call';
import { isRendered } from './dom';
import { PageError } from './fail-on';
import type { Leaver, NavigationWatch } from './navigation-watch';
import { Failure } from './outcomes';
import { Pace } from './pace';
import { hooks, type DialogAnswer } from './page-hooks';
import { privacyRules } from './privacy';
import { createReader, type Reader } from './reader';
import { Script, success } from './script';
import { isSecretField } from './secret-field';
import { now, sleep } from './timing';
import { Trace } from './trace';

const PENDING: Envelope = {
  ok: true,
  pending: true,
  message: `The page is loading, and the run will finish there. Do not call this tool again: call ${RESULT_TOOL} for the outcome.`,
  guidance: [{ tool: RESULT_TOOL, reason: 'collect the result of this call', when: 'after_navigation' }],
};

const STAY_CHECK_MS = 100;
const OWN_INPUT_MS = 1500;
/** How long a last step that expects a dialog waits for one that the page opens late. */
const LATE_DIALOG_MS = 500;

/** Ends the work in this document without ending the run. */
class HandedOver extends Error {}

export class Run implements RunView {
  /** What a caller in this document is told: the final envelope, or `pending` if the page leaves first. */
  readonly answer: Promise<Envelope>;
  envelope?: Envelope;
  readonly progress: Progress;
  status: RunRecord['status'] = 'running';
  readonly #trace: Trace;
  readonly #reader: Reader;
  readonly #pace: Pace;
  #resolveAnswer!: (envelope: Envelope) => void;
  #args: Args = {};
  #durationMs?: number;
  #lastAction?: Step;
  #touchedAt = -Infinity;
  #dialog?: { openedAt: number };

  constructor(
    readonly call: Call,
    private readonly host: Host,
    private readonly navigation: NavigationWatch,
    progress?: Progress,
  ) {
    this.answer = new Promise((resolve) => (this.#resolveAnswer = resolve));
    this.progress = progress ?? {
      startedAt: Date.now(),
      trace: [],
      secrets: secretParams(call.tool, call.args),
    };
    this.#trace = new Trace(call, this.progress);
    this.#reader = createReader({
      document,
      shadows: host.shadows,
      privacy: () => privacyRules(call.corpus, location, call.tool),
    });
    this.#pace = new Pace(navigation, this.#reader, this.#trace);
  }

  get targets(): RunView['targets'] {
    return this.#trace.targets;
  }

  record(): RunRecord {
    if (this.status !== 'ended') this.#findSecrets();
    return this.#trace.record(this.status, this.#durationMs ?? this.#trace.elapsedMs, this.envelope);
  }

  /** A param is secret from the moment that its field can be seen, even if its step is never reached. */
  #findSecrets(): void {
    for (const { query, value } of this.call.tool.steps.slice(this.progress.next)) {
      const names = placeholders(value).filter((name) => !this.progress.secrets.includes(name));
      if (!names.length || !query) continue;
      try {
        const reader = createReader({ document, shadows: this.host.shadows });
        const isSecret = (field: Element): boolean => isSecretField(field, reader.labelsOf(field));
        if (reader.find(query, this.#args).some(isSecret)) this.progress.secrets.push(...names);
      } catch {
        // The step reports a bad selector when it runs.
      }
    }
  }

  #setStatus(status: RunRecord['status'], urgent = true): void {
    if (this.status === 'ended') return;
    this.status = status;
    this.host.onChange?.(this, urgent);
  }

  /** Runs the tool once `turn` resolves. Never rejects. */
  async play(turn: Promise<unknown> | undefined): Promise<void> {
    const { call, host, navigation, progress } = this;
    try {
      this.#args = checkArguments(call.tool, call.args);
      this.#setStatus('running', false);
      if (turn) await turn;
      await this.#pace.proceed();
      if (mayAct(call)) hooks.send('watchActions', null);
      const envelope = await new Script({
        call,
        args: this.#args,
        progress,
        host,
        navigation,
        reader: this.#reader,
        pace: this.#pace,
        trace: this.#trace,
        beforeStep: (step) => (call.stepThrough ? this.#pause(step) : void host.onChange?.(this, false)),
        onTouch: (step) => {
          this.#lastAction = step;
          this.#touchedAt = now();
          this.#dialog = undefined;
        },
      }).play();
      if (this.#lastAction?.dialog && this.#lastAction === call.tool.steps.at(-1)) {
        await this.#pace.within(LATE_DIALOG_MS, () => this.#dialog);
      }
      await this.#pace.proceed();
      this.#end(envelope);
    } catch (error) {
      // A step may stumble over a page that is unloading. Whether it failed depends on whether the page stays.
      this.#fail(
        await this.#pace.proceed().then(
          () => error,
          (stop: unknown) => stop,
        ),
      );
    } finally {
      this.#pace.watcher.stop();
    }
  }

  #fail(error: unknown, urgent = false): void {
    if (error instanceof HandedOver || this.envelope) return;
    this.#findSecrets();
    const cause = error instanceof Error ? error.message : String(error);
    const message = this.#trace.fail(cause);
    this.#end({ ok: false, message: error instanceof PageError ? this.#trace.mask(cause) : message }, urgent);
  }

  #end(envelope: Envelope, urgent = false): void {
    if (this.envelope) return;
    if (envelope.skipped) this.#findSecrets();
    this.envelope = envelope;
    this.#durationMs = this.#trace.elapsedMs;
    this.#resolveAnswer(envelope);
    this.#setStatus('ended', urgent);
  }

  /** Ends the run at once. Whatever it is waiting for, it does nothing more. */
  cancel(cause: string): void {
    const failure = new Failure(cause);
    this.#pace.stop(failure);
    this.#fail(failure, true);
  }

  async #pause({ query, op }: Step): Promise<void> {
    const line = this.#trace.line!;
    const aim = (): unknown => {
      const found = query ? this.#reader.find(query, this.#args) : [];
      this.#trace.aim(found, found.find(isRendered));
      return found.length || !query || op === 'waitFor';
    };
    await this.#pace.within(DEFAULT_TIMEOUT_MS, aim);
    line.outcome = 'paused';
    this.#pace.hold();
    this.navigation.listenForUnload();
    this.#setStatus('paused');
    await this.#pace.proceed();
    line.outcome = 'running';
    this.#setStatus('running', false);
  }

  continue(how: 'step' | 'finish'): void {
    if (how === 'finish') this.call.stepThrough = false;
    if (this.status === 'paused') this.#pace.release();
  }

  wake(): void {
    this.#pace.watcher.wake();
  }

  dialogOpening(kind: string, text: string): DialogAnswer | undefined {
    if (!this.#lastAction || this.envelope) return undefined;
    const answer = this.#lastAction.dialog;
    const quoted = `${kind} dialog ${JSON.stringify(text)}`;
    const line = this.progress.trace.at(-1)!;
    this.#dialog = { openedAt: now() };
    this.wake();
    if (answer) {
      line.note = `${answer}ed the ${quoted}`;
      return answer;
    }
    if (navigator.userAgent.includes('Headless')) {
      this.cancel(
        `the page opened the ${quoted}, and nobody is there to answer; give the step "dialog: accept" or "dialog: dismiss"`,
      );
      return 'dismiss';
    }
    line.note = `waiting for a person to answer the ${quoted}`;
    this.#setStatus('dialog');
    return undefined;
  }

  dialogClosed(): void {
    if (this.status !== 'dialog') return;
    this.#pace.excuse(now() - this.#dialog!.openedAt);
    this.progress.trace.at(-1)!.note = 'a person answered the dialog';
    this.#setStatus('running', false);
  }

  /** The document is about to be replaced. Resolves to true if it stays after all, and the run with it. */
  async leave(by: Leaver): Promise<boolean> {
    const { call, progress, host } = this;
    const line = this.#trace.line;
    const hasTouched = line?.op === 'navigate' || (line?.index !== undefined && line.index < progress.next!);
    // Real input is user input as far as the browser can tell.
    if (
      by === 'browser' ||
      (by === 'user-input' &&
        !(call.via === 'real' && (hasTouched || now() - this.#touchedAt < OWN_INPUT_MS)))
    ) {
      this.cancel('cancelled, because the user left the page');
      return false;
    }
    if (this.status === 'navigating' || this.envelope) return false;
    const { steps, returns, failOn } = call.tool;
    const stepsLeft =
      progress.next === undefined || steps.slice(progress.next).some((step) => !isSkipped(step, this.#args));
    const envelope =
      stepsLeft || returns?.query || failOn || progress.awaitedRoute ? undefined : success(call.tool);
    if (!envelope && call.caller === 'agent') progress.owedTo ??= location.origin;
    this.#pace.hold();
    this.status = 'navigating';
    if (hasTouched) this.#trace.end('done', 'led to a page load');
    const trace = progress.trace.filter((other) => other !== this.#trace.line);
    host.saveCheckpoint({ call, progress: { ...progress, trace }, envelope }, this);
    this.#resolveAnswer(envelope ?? PENDING);

    do await sleep(STAY_CHECK_MS);
    while (this.status === 'navigating' && (await host.isStillLeaving()));
    if (this.status !== 'navigating' || !(await host.reclaim(call.id))) return false;
    this.navigation.isLeaving = false;
    this.#setStatus('running', false);
    this.#pace.release();
    return true;
  }

  /** The document is gone, or frozen in the back/forward cache. Nothing of the run may wake up in it. */
  abandon(): void {
    if (this.status !== 'navigating') return this.cancel('cancelled, because the page was closed or left');
    this.status = 'ended';
    this.#pace.stop(new HandedOver());
  }
}
