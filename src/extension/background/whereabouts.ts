/** Finds out what has become of a run's tab and document. */
import { sleep } from '../../engine/activity/clock';
import { mayWrite } from '../../engine/run/call';
import { isKeptFrom, mayUse, verdictOn, type Checkpoint } from '../../engine/run/handover';
import { HANDOVER_TTL_MS } from '../../ir/vocabulary';
import type { PageCommands } from '../page-messages';
import { connect } from '../rpc';
import { tabOf, type Entry } from './history';
import { TRIAL_TOOL } from '../author/protocol';
import { content, originOf } from './injection';
import { statusOf } from './page-statuses';
import { isPaused, readSiteRecord } from './store';

export const AUDIT_MS = 1000;
export const TAB_CLOSED = { cause: 'the tab was closed' };

export const isOpen = (entry: Entry): boolean => entry.run.status !== 'ended';
export const isBetweenDocuments = (entry: Entry): boolean =>
  isOpen(entry) && entry.handover?.isClaimed === false;

function isAlive(entry: Entry): Promise<boolean> {
  const { documentId } = entry;
  const document = connect<PageCommands>('content', (request) =>
    chrome.tabs.sendMessage(tabOf(entry), request, documentId ? { documentId } : { frameId: 0 }),
  );
  return document.ping().then(
    () => true,
    () => false,
  );
}

/** A person may hold a page at a dialog or a breakpoint, but nobody watches a call from the command line. */
async function frozen(entry: Entry): Promise<'frozen' | true> {
  await sleep(HANDOVER_TTL_MS);
  return entry.run.caller === 'cli' && entry.run.status === 'running' ? 'frozen' : true;
}

export const cancelInPage = (tabId: number, runId: string): Promise<void> =>
  content(tabId)
    .cancel(runId)
    .catch(() => {});

/** A tab that is still loading has no need of this: its page asks as it arrives. */
export const offerTo = (tabId: number): void =>
  void content(tabId)
    .inherit()
    .catch(() => {});

export async function mayRunOn(origin: string | undefined, { call }: Checkpoint): Promise<boolean> {
  if (!origin) return false;
  const [{ layers, readOnly }, paused] = await Promise.all([readSiteRecord(origin), isPaused()]);
  // A connected client's trial was approved for one site.
  const isApprovedTrial = call.tool?.name === TRIAL_TOOL && call.tool.effect === 'destructive';
  const isBarred = paused || (readOnly && mayWrite(call)) || (isApprovedTrial && origin !== call.origin);
  return mayUse(call, origin, !isBarred && layers.includes(call.layerId));
}

/** Where a run's tab is. Of a site that the run may not use, only the origin is told, and not to a page. */
export async function addressOf(entry: Entry): Promise<string | undefined> {
  const { handover } = entry;
  const { url } = await chrome.tabs.get(tabOf(entry)).catch(() => ({ url: undefined }));
  const origin = originOf(url);
  if (!origin) return undefined;
  // With no checkpoint, the run's secrets are unknown here.
  if (!handover) return origin + new URL(url!).pathname;
  if (isKeptFrom(handover.checkpoint.call, origin)) return undefined;
  return (await mayRunOn(origin, handover.checkpoint)) ? url : origin;
}

/** Why a run must end, or `arrived` if it is done. Nothing, while a document can still finish it. */
export async function fateOf(entry: Entry): Promise<ReturnType<typeof verdictOn>> {
  const tab = await chrome.tabs.get(tabOf(entry)).catch(() => undefined);
  if (!tab) return TAB_CLOSED;
  if (!isBetweenDocuments(entry)) {
    const isThere = await Promise.race([isAlive(entry), frozen(entry)]);
    if (isThere === 'frozen') {
      void cancelInPage(tabOf(entry), entry.run.id);
      return { cause: `the page has not answered for ${HANDOVER_TTL_MS / 1000} s` };
    }
    const isLost = !isThere && !isBetweenDocuments(entry);
    return isLost ? { cause: 'the page went away before the run ended' } : undefined;
  }
  const handover = entry.handover!;
  const { url = '', status } = tab;
  const origin = originOf(url) ?? '';
  const state = {
    url,
    origin,
    isLoading: status === 'loading',
    status: statusOf(tabOf(entry), origin, entry.run.startedAt),
    mayUse: await mayRunOn(origin, handover.checkpoint),
  };
  const verdict = verdictOn(handover, state, Date.now());
  if (verdict || !state.mayUse || state.isLoading) return verdict;
  // A page that is too busy to answer has until the hand-over expires.
  const isThere = await Promise.race([isAlive({ ...entry, documentId: undefined }), sleep(AUDIT_MS)]);
  return isThere === false ? { cause: 'the next page failed to load' } : undefined;
}
