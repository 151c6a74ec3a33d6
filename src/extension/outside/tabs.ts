/** Notes the tabs that a run's own open. */
import { tabOf, type Entry, type History } from '../background/history';
import { isBetweenDocuments, isOpen } from '../background/whereabouts';
import type { TabOpening } from './watch';

/** The tab that a run began in, and all that have come from it since. */
export const tabsOf = ({ tabId, visits = [], watch }: Entry): number[] => [
  tabId,
  ...visits,
  ...(watch?.openings ?? []).flatMap((opening) => (opening.isOld ? [] : opening.tabId)),
];

/**
 * Whether a run goes back to the opener of its tab, which has closed. It does not if a person may have closed
 * that: the steps that were meant for it would be taken in the opener.
 */
export function mayGoBack(entry: Entry): boolean {
  if (!entry.visits?.length || !isBetweenDocuments(entry)) return false;
  const { loadingSince } = entry.handover!.checkpoint;
  const { openings, downloads } = entry.watch!;
  const hasLoaded = openings.some(
    ({ tabId, isOld, at }) => isOld && tabId === tabOf(entry) && at >= loadingSince!,
  );
  // The browser closes a new tab whose page turns out to be a file.
  return !loadingSince || hasLoaded || downloads !== undefined;
}

/** Returns the runs that it is news to. */
export function noteOpening(history: History, opening: TabOpening): Entry[] {
  const entries = history
    .of()
    .filter((entry) => entry.watch && isOpen(entry) && tabsOf(entry).includes(opening.from));
  for (const entry of entries) {
    entry.watch!.openings.push(opening);
    history.save(entry);
  }
  return entries;
}

/** A link or a script can name a tab that an earlier run opened, and then the browser opens no other. */
export function noteLoad(history: History, tabId: number, url: string, at: number): void {
  const openings = history.of().flatMap(({ watch }) => watch?.openings ?? []);
  const first = openings.find((opening) => opening.tabId === tabId);
  if (first) noteOpening(history, { ...first, url, at, isOld: true });
}
