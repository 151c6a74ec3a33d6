/** Which document may carry on a run that is between two. */
import { claim, disclaim, mayReclaim } from '../../engine/run/handover';
import type { Inheritance } from '../page-messages';
import { isDone, type History } from './history';
import { isBetweenDocuments, isOpen, mayRunOn } from './whereabouts';

export interface Place {
  tabId: number;
  documentId: string;
  origin: string;
}

export async function arrive(history: History, { tabId, documentId, origin }: Place): Promise<Inheritance> {
  for (const entry of history.in(tabId).filter(isBetweenDocuments)) {
    const handover = entry.handover!;
    const isAllowed = await mayRunOn(origin, handover.checkpoint);
    if (!isAllowed || entry.handover !== handover || !claim(handover, documentId, Date.now())) continue;
    entry.documentId = documentId;
    history.save(entry);
  }
  // The document may be asking again, because the answer to its claim was lost.
  const handovers = history
    .in(tabId)
    .flatMap(({ handover, documentId: holder }) =>
      handover?.isClaimed && holder === documentId ? handover : [],
    );
  // A worker that forgot the claim would let another document make it.
  if (handovers.length) await history.saved;
  const results = history
    .of(tabId)
    .filter((entry) => entry.owed?.origin === origin && !isDone(entry))
    .map(({ owed }) => ({
      ticket: owed!.ticket,
      envelope: owed!.envelope,
      ttlMs: owed!.expiresAt - Date.now(),
    }));
  return { handovers, results };
}

export function withdraw(history: History, { tabId, documentId }: Place): void {
  for (const entry of history.in(tabId)) {
    if (entry.documentId !== documentId || !entry.handover?.isClaimed) continue;
    disclaim(entry.handover);
    history.save(entry);
  }
}

export function reclaim(history: History, { documentId }: Place, runId: string): boolean {
  const entry = history.get(runId);
  if (!entry || !isOpen(entry)) return false;
  // A worker that stopped before it stored the checkpoint has let no other document take the run.
  if (!isBetweenDocuments(entry)) return entry.documentId === documentId;
  if (!mayReclaim(entry.handover!, documentId)) return false;
  entry.handover = undefined;
  history.save(entry);
  return true;
}
