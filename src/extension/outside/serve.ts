/** What the worker does for a run that opens tabs or downloads a file. */
import type { OutsideRequests } from '../../engine/run/outside';
import { subscribe } from '../background/events';
import { tabOf, type Entry } from '../background/history';
import { originOf } from '../background/injection';
import type { Runs } from '../background/runs';
import { isBetweenDocuments, isOpen } from '../background/whereabouts';
import { answer, type Handlers } from '../rpc';
import { Downloads } from './downloads';
import { DOWNLOADS_PERMISSION } from './permission';
import { noteLoad, noteOpening } from './tabs';

const NOT_PERMITTED = 'this tool returns a download: turn on "See downloads" in the Sightkick toolbar popup';

interface Services {
  runs: Runs;
  downloads: Downloads;
}

function handlersFor(
  loading: Promise<Services>,
  { tab, url, documentId }: chrome.runtime.MessageSender,
): Handlers<OutsideRequests> | undefined {
  const origin = originOf(url);
  if (tab?.id === undefined || !origin) return undefined;

  /** Answers once what it changed would outlive the worker. */
  const forRun =
    <Args extends unknown[], Result>(handle: (entry: Entry, services: Services, ...args: Args) => Result) =>
    async (runId: string, ...args: Args): Promise<Awaited<Result>> => {
      const services = await loading;
      const { history } = services.runs;
      const entry = history.get(runId);
      if (!entry) throw new Error('the extension has lost track of the run');
      const result = await handle(entry, services, ...args);
      await history.saved;
      return result;
    };
  /** False for a request that is made again because its answer was lost. */
  const holds = (entry: Entry): boolean =>
    isOpen(entry) && !isBetweenDocuments(entry) && tabOf(entry) === tab.id && entry.documentId === documentId;

  return {
    watch: forRun(async (entry, { runs, downloads }, wantsDownload: boolean) => {
      if (wantsDownload && !(await chrome.permissions.contains(DOWNLOADS_PERMISSION)))
        throw new Error(NOT_PERMITTED);
      entry.watch = { since: Date.now(), openings: [] };
      if (wantsDownload) entry.watch.downloads = { asks: [], contested: {} };
      runs.history.save(entry);
      downloads.update();
    }),
    openedTab: forRun(({ watch }, _, since: number, mayBeOld: boolean) => {
      const openings = watch!.openings.filter(({ from, at }) => from === tab.id && at >= since);
      return openings.find(({ isOld }) => !isOld) ?? (mayBeOld ? openings[0] : undefined);
    }),
    enterTab: forRun((entry, { runs }, tabId: number, checkpoint) => {
      if (holds(entry)) runs.moveTo(entry, [...(entry.visits ?? []), tabId], checkpoint);
    }),
    closeTab: forRun((entry, { runs }, checkpoint) => {
      if (!holds(entry) || !entry.visits?.length) return;
      runs.goBack(entry, checkpoint);
      chrome.tabs.remove(tab.id!).catch(() => {});
    }),
    outcome: forRun((entry, { runs }) => runs.answers.outcomeOf(entry)),
    cancel: forRun((entry, { runs }) => runs.cancel(entry)),
    owe: forRun((entry, { runs }, ticket: string) => runs.answers.owe(entry, { origin, ticket })),
    asked: forRun((entry, { downloads }, ask) => downloads.note(entry, ask)),
    shared: forRun((entry, { runs }) => {
      if (entry.watch?.downloads) entry.watch.downloads.sharedAt ??= Date.now();
      runs.history.save(entry);
    }),
    download: forRun((entry, { downloads }, actedAt: number) =>
      downloads.stateOf(entry, actedAt, entry.run.caller === 'agent' ? origin : undefined),
    ),
  };
}

export function serveOutside(loadingRuns: Promise<Runs>): void {
  const loading = loadingRuns.then((runs) => {
    const downloads = new Downloads(runs.history);
    subscribe((event) => event.type === 'runChanged' && event.run.envelope && downloads.forget(event.run.id));
    return { runs, downloads };
  });
  answer<OutsideRequests>('outside', (sender) => handlersFor(loading, sender));
  chrome.webNavigation.onCreatedNavigationTarget.addListener(
    async ({ tabId, sourceTabId, url, timeStamp }) => {
      const { runs, downloads } = await loading;
      const opening = { tabId, url, from: sourceTabId, at: timeStamp };
      for (const entry of noteOpening(runs.history, opening)) downloads.note(entry, { url }, timeStamp);
    },
  );
  chrome.tabs.onUpdated.addListener(async (tabId, { status }, { url = '' }) => {
    if (status === 'loading' && originOf(url)) noteLoad((await loading).runs.history, tabId, url, Date.now());
  });
}
