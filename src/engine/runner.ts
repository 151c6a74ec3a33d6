import type { Envelope } from '../ir/types';
import { mayAct, type Call, type Checkpoint, type Host, type Progress } from './call';
import { NavigationWatch, type Leaver } from './navigation-watch';
import { hooks } from './page-hooks';
import type { Run } from './run';

export type RunFactory = (call: Call, navigation: NavigationWatch, progress?: Progress) => Run;

export interface RunnerHost extends Pick<Host, 'isStillLeaving'> {
  createRun: RunFactory;
}

export interface RunnerListener {
  routeChanged(): void;
  /** What a caller that was told `pending` can collect in this document. Nothing, once a newer call is pending. */
  owes(answer?: Promise<Envelope>): void;
}

const PAGE_LEAVING =
  'the page is being left, and this call did nothing; call again once the next page has loaded';

/** Runs the calls of one document. Those that act take turns. */
export class Runner {
  readonly #runs = new Map<string, { run: Run; played: Promise<void> }>();
  readonly #navigation: NavigationWatch;
  readonly #waitingForTurn = new Set<Run>();
  #acting?: Run;
  #lastTurn?: Promise<void>;

  constructor(
    private readonly host: RunnerHost,
    private readonly listener: RunnerListener,
    private readonly signal: AbortSignal,
  ) {
    const each = (visit: (run: Run) => void): void => this.runs.forEach(visit);
    this.#navigation = new NavigationWatch(
      {
        routeChanged() {
          listener.routeChanged();
          each((run) => run.wake());
        },
        leaving: (by) => {
          // There is one `sightkick_result`, so only one agent's call can be carried over.
          const agents = this.runs.filter((run) => run.call.caller === 'agent');
          const heir = agents.find((run) => run === this.#acting) ?? agents[0];
          for (const run of agents) if (run !== heir) run.cancel(PAGE_LEAVING);
          each((run) => this.#leave(run, by));
        },
        left: () => {
          each((run) => run.abandon());
          this.#runs.clear();
          this.#lastTurn = undefined;
        },
      },
      signal,
    );
    hooks.on('dialogOpening', ({ kind, text }) => this.#acting?.dialogOpening(kind, text), signal);
    hooks.on('dialogClosed', () => this.#acting?.dialogClosed(), signal);
    addEventListener('pageshow', ({ persisted }) => persisted && this.#navigation.restored(), { signal });
    signal.addEventListener('abort', () =>
      each((run) => run.cancel('cancelled, because Sightkick was reloaded')),
    );
  }

  get runs(): Run[] {
    return Array.from(this.#runs.values(), ({ run }) => run);
  }

  start(call: Call): Run {
    const run = this.host.createRun(call, this.#navigation);
    this.#schedule(run, this.#navigation.isLeaving ? this.#refuseIfLeaving(run) : undefined);
    return run;
  }

  /** Carries on with a run that another document began. */
  resume({ call, progress }: Checkpoint): void {
    const run = this.host.createRun(call, this.#navigation, progress);
    this.#schedule(run);
    this.#waitingForTurn.delete(run);
    // A page that only redirects may be on its way out already.
    if (this.#navigation.isLeaving) this.#leave(run, 'page');
    else if (progress.owedTo === location.origin) this.listener.owes(run.answer);
  }

  /** Whether a navigation that the page began is still under way. */
  async isLeaving(): Promise<boolean> {
    if (this.#navigation.isLeaving && !(await this.host.isStillLeaving())) this.#navigation.isLeaving = false;
    return this.#navigation.isLeaving;
  }

  async #refuseIfLeaving(run: Run): Promise<void> {
    if (await this.isLeaving()) run.cancel(PAGE_LEAVING);
  }

  #leave(run: Run, by: Leaver): void {
    if (this.#waitingForTurn.has(run)) return run.cancel(PAGE_LEAVING);
    const { played } = this.#runs.get(run.call.id)!;
    void run.leave(by).then((stays) => {
      if (stays && run.progress.owedTo) this.listener.owes(played.then(() => run.envelope ?? run.answer));
    });
    if (run.progress.owedTo) this.listener.owes();
  }

  #parsed(): Promise<unknown> | undefined {
    if (document.readyState === 'complete' || this.#navigation.loadedAt) return undefined;
    this.#navigation.listenForUnload();
    return new Promise((resolve) => {
      // A load that is stopped completes with no `DOMContentLoaded`.
      const check = (): void => void (document.readyState === 'complete' && resolve(null));
      document.addEventListener('DOMContentLoaded', () => setTimeout(resolve), { once: true });
      document.addEventListener('readystatechange', check, { signal: this.signal });
    });
  }

  #schedule(run: Run, before?: Promise<void>): void {
    const takesTurn = mayAct(run.call);
    const previous = takesTurn ? this.#lastTurn : undefined;
    const ended = new AbortController();
    const begin = (): void => {
      this.#waitingForTurn.delete(run);
      if (!takesTurn || run.envelope) return;
      this.#acting = run;
      this.#navigation.setActingRun(ended.signal);
    };
    const waits = [before, previous, this.#parsed()].filter(Boolean);
    if (previous) this.#waitingForTurn.add(run);
    const turn = waits.length ? Promise.all(waits).then(begin) : void begin();
    const played = Promise.all([run.play(turn), turn]).then(() => {
      ended.abort();
      this.#runs.delete(run.call.id);
      if (this.#acting === run) {
        this.#acting = undefined;
        this.#navigation.setActingRun();
      }
      if (this.#lastTurn === played) this.#lastTurn = undefined;
      if (!this.#runs.size) this.#navigation.stopListeningForUnload();
    });
    if (takesTurn) this.#lastTurn = played;
    this.#runs.set(run.call.id, { run, played });
  }
}
