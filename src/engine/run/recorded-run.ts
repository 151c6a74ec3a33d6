/** A run in the extension: it is timed and reported, can be stepped through, and may use real input. */
import type { RunRecord, StepTrace } from '../../ir/run';
import { MASK, straySecrets } from '../../ir/secrets';
import { placeholders } from '../../ir/template';
import type { Envelope, Step } from '../../ir/types';
import { DEFAULT_TIMEOUT_MS } from '../../ir/vocabulary';
import { createRealDevice } from '../input/real';
import type { RealInput } from '../input/real-input';
import type { Checkpoint, Progress, RecordedCall } from './call';
import { isRendered } from '../dom';
import type { Leaver, NavigationWatch } from '../activity/navigation';
import type { DialogAnswer } from '../page-hooks';
import { createReader } from '../query/reader';
import { Run } from './run';
import { isSecretField } from '../query/secret-field';
import { timeTrace, type Timeline } from '../timeline';
import { now, sleep } from '../activity/clock';
import type { ShadowAccess } from '../query/tree';

const STAY_CHECK_MS = 100;
const OWN_INPUT_MS = 1500;

export interface RecordingHost {
  shadows: ShadowAccess;
  /** Keeps a run's progress where the next document can claim it. */
  saveCheckpoint(checkpoint: Checkpoint, run: RecordedRun): void;
  /** Whether a navigation that has begun may still replace this document. */
  isStillLeaving(): Promise<boolean>;
  /** Takes a checkpoint back. False if another document has it. */
  reclaim(runId: string): Promise<boolean>;
  isEnabledOn(layerId: string, origin: string): Promise<boolean>;
  realInput(call: RecordedCall): RealInput;
  /** `urgent` news must go out before this returns: the page is about to block or unload. */
  onChange(run: RecordedRun, urgent: boolean): void;
}

export class RecordedRun extends Run<RecordedCall> {
  readonly timeline: Timeline;
  readonly #host: RecordingHost;
  #durationMs?: number;
  #touchedAt = -Infinity;
  #isCancelled = false;

  constructor(call: RecordedCall, host: RecordingHost, navigation: NavigationWatch, progress?: Progress) {
    super(
      call,
      {
        shadows: host.shadows,
        handOver: (progress, envelope) => this.#handOver({ call, progress, envelope }),
        mayVisit: (origin) => host.isEnabledOn(call.layerId, origin),
      },
      navigation,
      progress,
    );
    this.#host = host;
    this.status = 'running';
    this.progress.secrets.push(...straySecrets(call.tool, call.args));
    this.timeline = timeTrace(this.trace, call.tool, this.progress, () => this.status === 'navigating');
    this.extras = {
      real: call.via === 'real' ? createRealDevice(host.realInput(call)) : undefined,
      beforeStep: (step) => (call.stepThrough ? this.#pause(step) : host.onChange(this, false)),
      onTouch: () => (this.#touchedAt = now()),
    };
  }

  record(): RunRecord {
    if (this.status !== 'ended') this.#findSecrets();
    const { call, progress, trace, envelope } = this;
    const { id, tool, layerId, caller, via } = call;
    const args: Record<string, unknown> = typeof call.args === 'object' ? { ...call.args } : {};
    const secrets = [...new Set(progress.secrets)].filter((name) => args[name] != null);
    const masked = (line: StepTrace): StepTrace => ({ ...line, note: trace.mask(line.note) });
    return {
      id,
      tool: tool.name,
      layerId,
      caller,
      via,
      args: { ...trace.mask(args), ...Object.fromEntries(secrets.map((name) => [name, MASK])) },
      secrets,
      startedAt: progress.startedAt!,
      durationMs: this.#durationMs ?? this.timeline.elapsedMs(),
      status: this.status!,
      trace: trace.masked(progress.trace).map(masked),
      envelope: envelope && { ...envelope, ...trace.mask({ value: envelope.value, items: envelope.items }) },
    };
  }

  /** A param is secret from the moment that its field can be seen, even if its step is never reached. */
  #findSecrets(): void {
    const { next, args, secrets } = this.progress;
    for (const { query, value } of this.call.tool.steps.slice(next)) {
      const names = placeholders(value).filter((name) => !secrets.includes(name));
      if (!names.length || !query) continue;
      try {
        const reader = createReader({ document, shadows: this.#host.shadows });
        const isSecret = (field: Element): boolean => isSecretField(field, reader.labelsOf(field));
        if (reader.find(query, args).some(isSecret)) secrets.push(...names);
      } catch {
        // The step reports a bad selector when it runs.
      }
    }
  }

  #setStatus(status: RunRecord['status']): void {
    if (this.status === 'ended') return;
    this.status = status;
    this.#host.onChange(this, status !== 'running');
  }

  override play(turn: Promise<unknown> | undefined): Promise<void> {
    this.#setStatus('running');
    return super.play(turn);
  }

  override cancel(cause: string): void {
    this.#isCancelled = true;
    super.cancel(cause);
  }

  protected override fail(error: Error): void {
    if (this.status !== 'ended') this.#findSecrets();
    super.fail(error);
  }

  protected override end(envelope: Envelope): void {
    const isNews = this.status !== 'ended';
    if (envelope.skipped) this.#findSecrets();
    this.#durationMs ??= this.timeline.elapsedMs();
    super.end(envelope);
    if (isNews) this.#host.onChange(this, this.#isCancelled);
  }

  async #pause({ query, op }: Step): Promise<void> {
    const line = this.trace.line!;
    const aim = (): unknown => {
      const found = query ? this.reader.find(query, this.progress.args) : [];
      this.trace.aim!(found, found.find(isRendered));
      return found.length || !query || op === 'waitFor';
    };
    await this.pace.within(DEFAULT_TIMEOUT_MS, aim);
    line.outcome = 'paused';
    this.pace.hold();
    this.navigation.listenForUnload();
    this.#setStatus('paused');
    await this.pace.proceed();
    line.outcome = 'running';
    this.#setStatus('running');
  }

  continue(how: 'step' | 'finish'): void {
    if (how === 'finish') this.call.stepThrough = false;
    if (this.status === 'paused') this.pace.release();
  }

  override dialogOpening(dialog: string): DialogAnswer | undefined {
    const answer = super.dialogOpening(dialog);
    if (!this.memory.lastAction || this.envelope) return answer;
    const note = answer ? `${answer}ed the ${dialog}` : `waiting for a person to answer the ${dialog}`;
    this.progress.trace.at(-1)!.note = note;
    if (!answer) this.#setStatus('dialog');
    return answer;
  }

  override dialogClosed(): void {
    if (this.status !== 'dialog') return;
    super.dialogClosed();
    this.progress.trace.at(-1)!.note = 'a person answered the dialog';
    this.#setStatus('running');
  }

  override async leave(by: Leaver): Promise<boolean> {
    // Real input is user input as far as the browser can tell.
    const isOwnInput =
      by === 'user-input' &&
      this.call.via === 'real' &&
      (this.hasTouched() || now() - this.#touchedAt < OWN_INPUT_MS);
    const stays = await super.leave(isOwnInput ? 'page' : by);
    if (stays) this.#host.onChange(this, false);
    return stays;
  }

  async #handOver(checkpoint: Checkpoint): Promise<boolean> {
    this.#host.saveCheckpoint(checkpoint, this);
    do await sleep(STAY_CHECK_MS);
    while (this.status === 'navigating' && (await this.#host.isStillLeaving()));
    return this.status === 'navigating' && this.#host.reclaim(this.call.id);
  }
}
