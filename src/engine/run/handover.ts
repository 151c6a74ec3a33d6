/**
 * How a run crosses a page load. Its keeper is the worker, or `sessionStorage` in the standalone runtime.
 *
 *                leave                     claim, by a new document on an origin that the run may use
 *   in a document ────▶ between documents ──────────────────────────────────────────▶ in that document
 *         ▲              │      │     ▲                                                     │
 *         └──────────────┘      │     └─────────────────────────────────────────────────────┘
 *    reclaim: the old document  │        disclaim: it went before it heard of the claim
 *    stayed (a download, a 204) ▼
 *                             ended, by `verdictOn`: no document is going to claim it
 *
 * In the extension, a run also moves between tabs. Each move is a `leave`, claimed in the other tab.
 *
 *                     a step opens a tab
 *   in the opener ─────────────────────────▶ in that tab, and parked in the opener (`roaming-run.ts`)
 *         ▲                                        │                         │
 *         └────────────────────────────────────────┘                         ▼
 *    a page closes the tab: the run's own, which makes          ended there: the parked run tells its caller
 *    it leave first, or one that has loaded since it left
 *
 * A checkpoint names the first step that has not touched the page, and only one document holds it at a time.
 * So no step runs twice.
 */
import { HANDOVER_TTL_MS } from '../../ir/vocabulary';
import type { Call, Progress } from './call';

/** A run between two documents. It holds unmasked arguments. */
export interface Checkpoint {
  call: Call;
  progress: Progress;
  /** How long the run waits on an origin that it may not use, as a sign-in passes through one. */
  patienceMs?: number;
  /** The origin that the last action asked for, if the run has nothing left to do but see it load. */
  lastStop?: string;
  /** When a tab that the run opened was sent to its next page. A page that has yet to load cannot have closed it. */
  loadingSince?: number;
}

export interface Handover {
  checkpoint: Checkpoint;
  /** The document that left, or `ANOTHER_TAB`. */
  from: string;
  isClaimed: boolean;
  expiresAt: number;
  /** When the tab came to rest at an address that the run may not use. */
  rest?: { url: string; since: number };
  /** The browser's word for a load that failed, such as `net::ERR_CONNECTION_RESET`. */
  loadError?: string;
}

/** Any document of the tab may then claim the run, even one that it has been in. */
export const ANOTHER_TAB = 'another tab';

/** Drops what held only for the tab that has closed. `ticket` is one that the caller was given meanwhile. */
export function forOpener({ call, progress, patienceMs }: Checkpoint, ticket = progress.ticket): Checkpoint {
  const onward = { ...progress, ticket, tabs: progress.tabs!.slice(0, -1) };
  onward.opening = onward.unsent = onward.awaitedRoute = onward.headedFor = onward.wasShownBefore = undefined;
  return { call, patienceMs, progress: onward };
}

export const leave = (checkpoint: Checkpoint, from: string, now: number): Handover => ({
  checkpoint,
  from,
  isClaimed: false,
  expiresAt: now + Math.max(HANDOVER_TTL_MS, checkpoint.patienceMs ?? 0),
});

/** A call through the page may be the page's own, and a tool that is not stored was allowed nowhere else. */
export const mayUse = (
  { caller, layerId, origin: home }: Call,
  origin: string,
  isEnabledThere: boolean,
): boolean => (layerId ? isEnabledThere && (caller !== 'agent' || origin === home) : origin === home);

export function claim(handover: Handover, documentId: string, now: number): boolean {
  if (handover.isClaimed || handover.from === documentId || handover.expiresAt <= now) return false;
  return (handover.isClaimed = true);
}

export function disclaim(handover: Handover): void {
  handover.isClaimed = false;
}

export const mayReclaim = ({ isClaimed, from }: Handover, documentId: string): boolean =>
  !isClaimed && from === documentId;

export interface TabState {
  /** Empty for a page that is not http(s). */
  origin: string;
  url: string;
  isLoading: boolean;
  mayUse: boolean;
  /** What the page was served with, if the browser said. */
  status?: number;
}

/** A call through the page may be the page's own, so it learns nothing of what became of the tab elsewhere. */
export const isKeptFrom = ({ caller, origin: home }: Call, origin: string | undefined): boolean =>
  caller === 'agent' && origin !== home;

const KEPT_FROM_PAGE = { cause: 'the tab went to another origin, where this call may not follow' };

function verdictOnLastStop({ origin, status }: TabState): 'arrived' | { cause: string } {
  if (!status) return { cause: `the tab went to ${origin}, and the browser did not say how that answered` };
  return status < 400 ? 'arrived' : { cause: `${origin} answered with status ${status}` };
}

/** Why the run ends, or `arrived` if it has done all that it meant to. Nothing, while a claim may yet come. */
export function verdictOn(
  handover: Handover,
  tab: TabState,
  now: number,
): 'arrived' | { cause: string } | undefined {
  const { checkpoint, expiresAt, loadError, isClaimed } = handover;
  if (isClaimed) return undefined;
  const isKept = isKeptFrom(checkpoint.call, tab.origin);
  // Such a load ends as one that succeeds does, and no sooner.
  if (loadError && !isKept) return { cause: `the next page failed to load (${loadError})` };
  const isResting = !tab.mayUse && !tab.isLoading;
  if (!isResting) handover.rest = undefined;
  else if (handover.rest?.url !== tab.url) handover.rest = { url: tab.url, since: now };
  if (isResting && !isKept && tab.origin === checkpoint.lastStop) return verdictOnLastStop(tab);
  if (handover.rest && (now - handover.rest.since >= (checkpoint.patienceMs ?? 0) || expiresAt <= now)) {
    if (!tab.origin && handover.from === ANOTHER_TAB) return { cause: 'the new tab did not load a web page' };
    if (isKept) return KEPT_FROM_PAGE;
    const why = checkpoint.call.layerId ? 'the layer is not enabled' : 'this call may not follow';
    return { cause: `the tab went to ${tab.origin || 'another page'}, where ${why}` };
  }
  return expiresAt <= now
    ? { cause: `the next page did not arrive within ${HANDOVER_TTL_MS / 1000} s` }
    : undefined;
}
