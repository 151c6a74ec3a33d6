/**
 * A run that opens tabs or downloads a file. While it is in a tab that it opened, it also stays parked in the
 * opener's document: there it keeps its turn and its caller, and takes up again if the tab closes.
 */
import type { Envelope, Step } from '../../ir/types';
import type { Leaver, NavigationWatch } from '../activity/navigation';
import { Blocked, Failure } from '../outcomes';
import { hooks } from '../page-hooks';
import { explainDelay } from '../steps/digest';
import { tabHooks } from '../tab-hooks';
import { watchAsks } from './asks';
import { timeoutOf, type Call, type Progress } from './call';
import { awaitDownload } from './download';
import { failure, pending } from './envelope';
import type { Checkpoint } from './handover';
import { withOutlook } from './outlook';
import { downloads, type DownloadState, type OpenedTab, type Outside, type OutsideLink } from './outside';
import type { Move } from './plan';
import { Run, type Host } from './run';
import { withoutSpentFiles } from './spent-files';

const BLOCKED =
  'the browser blocked the new tab: allow pop-ups for this site, or call the tool from the panel, the command line or MCP';

/** For news whose loss the run notices in another way. */
const ignore = (): void => {};

export class RoamingRun extends Run implements Outside {
  protected override readonly outside: Outside = this;
  readonly #life = new AbortController();
  #isAway = false;
  #isClosing = false;
  #isTabRefused = false;
  #actedAt = 0;
  #beforeAction?: () => void;
  #awaitsOutcome = false;

  constructor(
    call: Call,
    host: Host,
    navigation: NavigationWatch,
    progress: Progress | undefined,
    private readonly link: OutsideLink,
  ) {
    super(call, host, navigation, progress);
    const { signal } = this.#life;
    hooks.on('tabRefused', () => void (this.#isTabRefused = true), signal);
    if (this.#isVisiting()) tabHooks.on('closing', () => void this.#onClosing(), signal);
  }

  override play(turn: Promise<unknown> | undefined): Promise<void> {
    return super.play(turn).finally(() => this.#life.abort());
  }

  /** Whether this document is in a tab that the run opened. */
  #isVisiting(): boolean {
    return Boolean(this.progress.tabs?.length);
  }

  async watch(): Promise<void> {
    const { call, progress, link } = this;
    const wantsDownload = downloads(call.tool);
    const listener: Parameters<typeof watchAsks>[0] = {
      asked: (ask) => void link.asked(call.id, ask).catch(ignore),
      personActed: () => void link.shared(call.id).catch(ignore),
      isSendingInput: () => call.input === 'real' && this.hasTouched(),
    };
    if (wantsDownload) this.#beforeAction = watchAsks(listener, Boolean(progress.acted), this.#life.signal);
    if (progress.acted) return;
    // The worker must have heard of the run.
    this.setStatus('running', true);
    await link.watch(call.id, wantsDownload);
  }

  touch(): void {
    this.#actedAt = Date.now();
    this.#isTabRefused = false;
    this.#beforeAction?.();
  }

  async download(): Promise<Partial<Envelope>> {
    const { call, pace, journal, trace, link } = this;
    const timeoutMs = timeoutOf(call, call.tool!.steps.at(-1));
    const ask = (): Promise<DownloadState> => link.download(call.id, this.#actedAt);
    trace.begin('returns', 'download');
    const result = await awaitDownload({ pace, journal, timeoutMs, ask });
    trace.end('done');
    return result;
  }

  #openedTab(step: Step): Promise<OpenedTab> {
    const { call, progress, pace, journal, link } = this;
    const attempt = async (): Promise<OpenedTab | Blocked> => {
      const mayBeOld = !pace.activity.pending('old');
      const tab = await link.openedTab(call.id, progress.opening ?? Date.now(), mayBeOld);
      if (!tab && this.#isTabRefused) throw new Failure(BLOCKED);
      return tab ?? new Blocked(() => 'no tab opened', 'the new tab');
    };
    const mayBeBlocked = call.input === 'real' ? '' : '; the browser may have blocked it';
    return pace.until(timeoutOf(call, step), attempt, () => explainDelay({ pace, journal }) || mayBeBlocked);
  }

  async enterTab({ step, index }: Move): Promise<void> {
    const { call, progress, pace, journal, trace, link } = this;
    const { tabId, url } = await this.#openedTab(step);
    await pace.proceed();
    trace.end('done', 'opened a tab');
    const loadingSince = progress.opening;
    const tabs = [...(progress.tabs ?? []), index];
    progress.opening = progress.unsent = progress.wasShownBefore = undefined;
    const onward = { ...progress, tabs, headedFor: journal.headedFor };
    journal.headedFor = undefined;
    journal.filled.noteAnswered();

    this.setStatus('running', true);
    this.#isAway = true;
    this.navigation.listenForUnload();
    pace.hold();
    const lose = ({ message }: Error): void =>
      this.#conclude(failure(`${message}. Any of its steps may have run.`, undefined, true));
    const checkpoint = withOutlook(withoutSpentFiles({ call, progress: onward }), url);
    link.enterTab(call.id, tabId, { ...checkpoint, loadingSince }).catch(lose);
    if (!this.#awaitsOutcome) link.outcome(call.id).then((envelope) => this.#conclude(envelope), lose);
    this.#awaitsOutcome = true;
    await pace.proceed();
    // What the tab left for this page to do is no action's answer, so nothing later would wait for all of it.
    await pace.settled('old', timeoutOf(call, step));
  }

  /** The run has ended in another tab. */
  #conclude(envelope: Envelope): void {
    if (!this.#isAway) return;
    this.tell((this.envelope = envelope));
    this.abandon();
  }

  /** Takes up the run where the tab that it was in left off. */
  comeBack({ call, progress }: Checkpoint): void {
    if (!this.#isAway) return;
    this.#isAway = false;
    this.call.stepThrough = call.stepThrough;
    // Each document works out the plan once for its own copy of the arguments.
    Object.assign(this.progress, progress, { args: this.progress.args });
    if (this.navigation.isLeaving) return void this.leave('page', '');
    this.setStatus('running', true);
    this.pace.release();
  }

  async closeTab(): Promise<void> {
    const { call, pace, link } = this;
    this.setStatus('running', true);
    await link.closeTab(call.id, withOutlook(this.checkpoint()));
    this.status = 'navigating';
    this.abandon();
    pace.throwIfHalted();
  }

  async #onClosing(): Promise<void> {
    if (this.#isAway || this.#isClosing) return;
    this.#isClosing = true;
    await super.leave('page');
    this.#isClosing = false;
  }

  protected override checkpoint(): Checkpoint {
    return { ...super.checkpoint(), loadingSince: this.#isClosing ? undefined : Date.now() };
  }

  override async leave(by: Leaver, ticket?: string): Promise<boolean> {
    const { call, progress } = this;
    if (this.#isClosing) return false;
    // The caller waits in the first tab, whatever the others load.
    if (!this.#isAway) return super.leave(by, this.#isVisiting() ? undefined : ticket);
    if (call.caller === 'agent' && !this.#isVisiting()) {
      this.link.owe(call.id, (progress.ticket ??= ticket!)).catch(ignore);
      this.tell(pending(progress.ticket));
    }
    return false;
  }

  override cancel(cause: string): void {
    if (this.#isAway) this.link.cancel(this.call.id).catch(ignore);
    else super.cancel(cause);
  }

  override abandon(): void {
    if (this.#isAway) this.status = 'navigating';
    this.#isAway = false;
    super.abandon();
  }
}
