/**
 * What has been typed for each tool. Whether a value is secret may only show once it is typed into the
 * page, so drafts live in session storage, which is memory, and never on disk.
 */
import { useEffect } from 'react';
import { create } from 'zustand';
import { isFile } from '../../ir/file';
import { toolKey, type ToolRef } from '../state/tool-ref';
import { parseArguments, type Arguments } from './fields';
import { withoutSecrets, type Secrecy } from './secrets';

const FORMAT = 1;

export interface Draft {
  args: Arguments;
  /** The text being edited, in JSON mode. */
  json?: string;
}

const EMPTY: Draft = { args: {} };
const useDrafts = create<Record<string, Draft>>(() => ({}));
const storageKey = (key: string): string => `draft:${key}`;

/** A layer's tool has one draft wherever it runs; a page's own has one for each origin. */
export const draftKeyOf = (tool: ToolRef, origin: string | undefined): string =>
  tool.layerId === undefined ? `${origin} ${toolKey(tool)}` : toolKey(tool);

export const toJson = (args: Arguments): string => JSON.stringify(args, null, 2);

export function saveDraft(key: string, draft: Draft, secrets: Secrecy): void {
  useDrafts.setState({ [key]: draft });
  const parsed = draft.json === undefined ? draft : parseArguments(draft.json);
  if (!('args' in parsed)) return;
  // A file would use up the room that runs need.
  const small = Object.entries(parsed.args).filter(([, value]) => ![value].flat().some(isFile));
  const args = withoutSecrets(Object.fromEntries(small), secrets);
  const stored = { format: FORMAT, args, json: draft.json === undefined ? undefined : toJson(args) };
  // With session storage full, the draft still lasts as long as this panel.
  chrome.storage.session.set({ [storageKey(key)]: stored }).catch(() => {});
}

async function restoreDraft(key: string): Promise<void> {
  const found = await chrome.storage.session.get<Record<string, Draft & { format: number }>>(storageKey(key));
  const stored = found[storageKey(key)];
  if (stored?.format === FORMAT) useDrafts.setState((drafts) => ({ [key]: drafts[key] ?? stored }));
}

export function useDraft(key: string, secrets: Secrecy): Draft {
  useEffect(() => void restoreDraft(key), [key]);
  // A run may show that a value which is already kept is a secret.
  const names = JSON.stringify(secrets);
  useEffect(() => {
    const draft = useDrafts.getState()[key];
    if (draft) saveDraft(key, draft, JSON.parse(names));
  }, [key, names]);
  return useDrafts((drafts) => drafts[key] ?? EMPTY);
}
