import type { Envelope } from '../../ir/types';
import { mayAct, type Progress } from './call';
import { loadedAt, watchNavigation, type Leaver, type NavigationWatch } from '../activity/navigation';
import { hooks } from '../page-hooks';
import type { Run } from './run';

export type RunFactory<Kind extends Run> = (
  call: Kind['call'],
  navigation: NavigationWatch,
  progress?: Progress,
) => Kind;

export interface RunnerHost<Kind extends Run> {
  createRun: RunFactory<Kind>;
  /** Whether a navigation that has begun may still replace this document. */
  isStillLeaving(): Promise<boolean> | boolean;
  routeChanged(): void;
  /** What a caller that was told `pending` can collect in this document. Nothing, once a newer call is pending. */
  owes(answer?: Promise<Envelope>): void;
}

/** Runs the calls of one document. Those that act take turns. */
export interface Runner<Kind extends Run> {
  runs(): Kind[];
  /** `signal` is the caller's, and cancels the run. */
  start(call: Kind['call'], signal?: AbortSignal): Kind;
  /** Carries on with a run that another document began. */
  resume(call: Kind['call'], progress: Progress): void;
  /** Whether a navigation that the page began is still under way. */
  isLeaving(): Promise<boolean>;
}

const PAGE_LEAVING =
  'the page is being left, and this call did nothing; call again once the next page has loaded';

export function createRunner<Kind extends Run>(host: RunnerHost<Kind>, signal?: AbortSignal): Runner<Kind> {
  /** Each run, with a promise of the end of its work here. */
  const played = new Map<Kind, Promise<void>>();
  const waitingForTurn = new Set<Kind>();
  let acting: Kind | undefined;
  let lastTurn: Promise<void> | undefined;
  const runs = (): Kind[] => [...played.keys()];

  const navigation = watchNavigation(
    {
      routeChanged() {
        host.routeChanged();
        for (const run of runs()) run.pace.watcher.wake();
      },
      leaving(by) {
        // There is one `sightkick_result`, so only one agent's call can be carried over.
        const heir = [acting, ...runs()].find((run) => run?.call.caller === 'agent');
        for (const run of runs()) {
          if (waitingForTurn.has(run) || (run.call.caller === 'agent' && run !== heir))
            run.cancel(PAGE_LEAVING);
          else leave(run, by);
        }
      },
      gone() {
        for (const run of runs()) run.abandon();
        played.clear();
        lastTurn = undefined;
      },
    },
    signal,
  );
  hooks.on('dialogOpening', (dialog) => acting?.dialogOpening(dialog), signal);
  hooks.on('dialogClosed', () => acting?.dialogClosed(), signal);

  async function isLeaving(): Promise<boolean> {
    if (navigation.isLeaving && !(await host.isStillLeaving())) navigation.isLeaving = false;
    return navigation.isLeaving;
  }

  function leave(run: Kind, by: Leaver): void {
    const done = played.get(run)!;
    void run.leave(by).then((stays) => {
      if (stays && run.progress.owedTo) host.owes(done.then(() => run.envelope ?? run.answer));
    });
    if (run.progress.owedTo) host.owes();
  }

  function parsed(): Promise<unknown> | undefined {
    if (document.readyState === 'complete' || loadedAt()) return;
    navigation.listenForUnload();
    return new Promise((resolve) => {
      document.addEventListener('DOMContentLoaded', () => setTimeout(resolve));
      // A load that is stopped completes with no `DOMContentLoaded`.
      document.addEventListener(
        'readystatechange',
        () => document.readyState === 'complete' && resolve(null),
      );
    });
  }

  function schedule(run: Kind, before?: Promise<unknown> | false): void {
    const takesTurn = mayAct(run.call);
    const previous = takesTurn && lastTurn;
    const begin = (): void => {
      waitingForTurn.delete(run);
      if (!takesTurn || run.envelope) return;
      acting = run;
      navigation.changeTurn();
    };
    const waits = [before, previous, parsed()];
    if (previous) waitingForTurn.add(run);
    const turn = waits.some(Boolean) ? Promise.all(waits).then(begin) : void begin();
    const done = Promise.all([run.play(turn), turn]).then(() => {
      played.delete(run);
      if (acting === run) {
        acting = undefined;
        navigation.changeTurn();
      }
      if (lastTurn === done) lastTurn = undefined;
      if (!played.size) navigation.stopListeningForUnload();
    });
    if (takesTurn) lastTurn = done;
    played.set(run, done);
  }

  return {
    runs,
    isLeaving,
    start(call, signal) {
      const run = host.createRun(call, navigation);
      const cancel = (): void => run.cancel('cancelled by the caller');
      schedule(run, navigation.isLeaving && isLeaving().then((is) => is && run.cancel(PAGE_LEAVING)));
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
      return run;
    },
    resume(call, progress) {
      const run = host.createRun(call, navigation, progress);
      schedule(run);
      waitingForTurn.delete(run);
      // A page that only redirects may be on its way out already.
      if (navigation.isLeaving) leave(run, 'page');
      else if (progress.owedTo === location.origin) host.owes(run.answer);
    },
  };
}
