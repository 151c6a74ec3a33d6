import type { Envelope } from '../../ir/types';
import { HANDOVER_TTL_MS } from '../../ir/vocabulary';
import { after, parsedAt } from '../activity/clock';
import { watchNavigation, type Leaver, type NavigationWatch } from '../activity/navigation';
import { hooks } from '../page-hooks';
import { mayAct, type Call, type Progress } from './call';
import type { Run } from './run';

export type RunFactory = (call: Call, navigation: NavigationWatch, progress?: Progress) => Run;

export interface RunnerHost {
  createRun: RunFactory;
  /** Whether a navigation that has begun may still replace this document. */
  isStillLeaving(): Promise<boolean> | boolean;
  routeChanged(): void;
  /** What a caller that was told `pending` can collect in this document. Nothing, once a newer call has the ticket. */
  owes(ticket: string, answer?: Promise<Envelope>): void;
}

/** Runs the calls of one document. Those that act take turns. */
export interface Runner {
  runs(): Run[];
  /** `signal` is the caller's, and cancels the run. */
  start(call: Call, signal?: AbortSignal): Run;
  /** Carries on with a run that another document began. */
  resume(call: Call, progress: Progress): void;
  /** Whether a navigation that the page began is still under way. */
  isLeaving(): Promise<boolean>;
}

export function createRunner(host: RunnerHost, signal?: AbortSignal): Runner {
  /** Each run, with a promise of the end of its work here. */
  const played = new Map<Run, Promise<void>>();
  let acting: Run | undefined;
  let lastTurn: Promise<void> | undefined;
  const runs = (): Run[] => [...played.keys()];

  const navigation = watchNavigation(
    {
      routeChanged() {
        host.routeChanged();
        for (const run of runs()) run.pace.watcher.wake();
      },
      leaving(by) {
        for (const run of new Set([acting ?? [], runs()].flat())) leave(run, by);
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
  hooks.on('isActing', () => acting !== undefined, signal);

  async function isLeaving(): Promise<boolean> {
    if (navigation.isLeaving && !(await host.isStillLeaving())) navigation.isLeaving = false;
    return navigation.isLeaving;
  }

  function leave(run: Run, by: Leaver): void {
    const done = played.get(run)!;
    // The first agent's call to be carried over needs no ticket.
    const isFirst = !runs().some(({ progress }) => progress.ticket === '');
    void run.leave(by, isFirst ? '' : run.call.id).then((stays) => {
      const { ticket } = run.progress;
      if (stays && ticket !== undefined)
        host.owes(
          ticket,
          done.then(() => run.envelope ?? run.answer),
        );
    });
    if (run.progress.ticket !== undefined) host.owes(run.progress.ticket);
  }

  /** Half a document is never worked on, however long the rest takes. */
  function parsed(run: Run): Promise<unknown> | undefined {
    if (document.readyState === 'complete' || parsedAt()) return;
    navigation.listenForUnload();
    const { promise, resolve } = Promise.withResolvers();
    document.addEventListener('DOMContentLoaded', () => after(0, () => resolve(null)));
    // A load that is stopped completes with no `DOMContentLoaded`.
    document.addEventListener('readystatechange', () => document.readyState === 'complete' && resolve(null));
    const giveUp = (): void =>
      resolve(run.cancel(`the page did not finish loading within ${HANDOVER_TTL_MS / 1000} s`));
    return promise.then(after(HANDOVER_TTL_MS, giveUp));
  }

  function schedule(run: Run, before?: Promise<unknown> | false): void {
    const takesTurn = mayAct(run.call);
    const begin = (): void => {
      if (!takesTurn || run.status === 'ended') return;
      acting = run;
      navigation.changeTurn();
    };
    const waits = [before, takesTurn && lastTurn, parsed(run)];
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
      schedule(run, navigation.isLeaving && Promise.resolve());
      // A call that comes while the page is being left waits for the next one.
      if (navigation.isLeaving) leave(run, 'page');
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
      return run;
    },
    resume(call, progress) {
      const run = host.createRun(call, navigation, progress);
      schedule(run, navigation.isLeaving && Promise.resolve());
      // A page that only redirects may be on its way out already.
      if (navigation.isLeaving) leave(run, 'page');
      else if (progress.ticket !== undefined) host.owes(progress.ticket, run.answer);
    },
  };
}
