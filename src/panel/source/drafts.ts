/**
 * Edits that the worker has not confirmed yet. They go to `localStorage` with each keystroke, because it
 * is synchronous and has a quota of its own: neither closing DevTools nor a full store loses them.
 */
import * as z from 'zod/mini';
import type { SourceFiles } from '../../compiler/types';
import { changedPaths, mergeFiles, patchFiles } from '../../extension/folder/merge';

const text = z.nullable(z.string());
const draftSchema = z.object({
  version: z.literal(1),
  files: z.record(z.string(), z.object({ saved: text, sent: z.optional(text), edited: text })),
});
export type Draft = z.infer<typeof draftSchema>;

const panelId = crypto.randomUUID();
const KEY = /^draft:([^:]+):(.+)$/s;

// A draft is up for adoption once its panel's lock is free.
void navigator.locks.request(panelId, () => new Promise(() => {}));

/** `sent` is what a save that is still under way holds. Returns whether the edits are safe. */
export function writeDraft(
  layerId: string,
  edited: SourceFiles,
  saved: SourceFiles,
  sent: SourceFiles = saved,
): boolean {
  const key = `draft:${panelId}:${layerId}`;
  const files: Draft['files'] = {};
  for (const path of new Set([...changedPaths(edited, saved), ...changedPaths(edited, sent)])) {
    files[path] = { saved: saved[path] ?? null, edited: edited[path] ?? null };
    if (sent[path] !== saved[path]) files[path].sent = sent[path] ?? null;
  }
  try {
    if (!Object.keys(files).length) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ version: 1, files } satisfies Draft));
    return true;
  } catch {
    return false;
  }
}

export function applyDraft(files: SourceFiles, draft: Draft): SourceFiles {
  const base: Record<string, string | null> = {};
  const edits: typeof base = {};
  for (const [path, { saved, sent, edited }] of Object.entries(draft.files)) {
    const lastSaveArrived = sent === (files[path] ?? null);
    base[path] = lastSaveArrived ? sent : saved;
    edits[path] = edited;
  }
  return mergeFiles(patchFiles(files, base), patchFiles(files, edits), files, 'other panel');
}

/** Hands over each draft once its panel has closed. One that cannot be read or taken stays where it is. */
export function adoptDrafts(adopt: (layerId: string, draft: Draft) => Promise<void>): void {
  const awaited = new Set<string>();
  function awaitDraft(key: string): void {
    const [, owner, layerId] = KEY.exec(key) ?? [];
    if (!owner || !layerId || owner === panelId || awaited.has(key)) return;
    awaited.add(key);
    const take = async (): Promise<void> => {
      const stored = localStorage.getItem(key);
      if (stored === null) return;
      await adopt(layerId, draftSchema.parse(JSON.parse(stored)));
      localStorage.removeItem(key);
    };
    navigator.locks.request(owner, take).catch((error) => console.warn(`Kept ${key} unread:`, error));
  }
  Object.keys(localStorage).forEach(awaitDraft);
  addEventListener('storage', ({ key }) => key && awaitDraft(key));
}
