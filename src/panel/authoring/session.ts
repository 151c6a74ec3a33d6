/** What the Build view is in the middle of. */
import { create } from 'zustand';
import type { Selection } from '../../authoring/reads';
import type { Edits } from '../../authoring/recording/plan';
import type { RecordedAction, SelectorChoice } from '../../authoring/types';
import type { ComponentEntry, SourceFiles } from '../../compiler/types';
import { compileSource } from '../../extension/folder/compile-source';
import { changedPaths } from '../../extension/folder/merge';
import { RecorderClient } from '../../extension/recorder/client';
import { changeFiles, useSources, type Source } from '../source/store';
import type { RecordingPhase } from '../state/navigation';
import { tabId } from '../state/tab';

export const recorder = new RecorderClient(tabId);

export interface Recording {
  id: string;
  layerId: string;
  origin: string;
  phase: RecordingPhase;
  actions: RecordedAction[];
  edits: Edits;
}

/** What the next picked element is for. */
export type Picking = { layerId: string } & (
  | { purpose: 'corpus' | 'returns' | 'value' }
  | { purpose: 'refusal'; toolId: string }
  | { purpose: 'repair'; component: ComponentEntry }
);

/** A change that has been made, and that can be made differently until the files change again. */
export interface Revisable {
  layerId: string;
  before: Source;
  after: SourceFiles;
}

export interface PickCard extends Revisable, Selection {
  kind: 'pick';
  wantsTool: boolean;
  /** The names that they got. */
  name: string;
  toolName?: string;
}

export interface RepairCard extends Revisable {
  kind: 'repair';
  /** Of the page that it was picked on. */
  url: string;
  component: ComponentEntry;
  choices: SelectorChoice[];
  selector: string;
}

export interface KeptCard {
  kind: 'kept';
  layerId: string;
  tools: string[];
  journey?: string;
}

interface Session {
  recording?: Recording;
  picking?: Picking & { isReady?: boolean };
  card?: PickCard | RepairCard | KeptCard;
  /** The card whose change has not reached the page yet. */
  saving?: Revisable;
}

export const useSession = create<Session>(() => ({}));

/** The layer as it is now. The store's own compilation trails a change until that is saved. */
export function sourceOf(layerId: string): Source {
  const source = useSources.getState()[layerId];
  if (!source) throw new Error('The layer has been removed.');
  const compilation = sameFiles(source.files, source.compiledFiles)
    ? source.compilation
    : compileSource(source);
  if (!compilation.ir) throw new Error('The layer has errors. Fix them in Source first.');
  return { ...source, compilation, compiledFiles: source.files };
}

export const sameFiles = (one: SourceFiles, other: SourceFiles): boolean => !changedPaths(one, other).length;

/** Refuses to write over a change that was made elsewhere. `onTaken` is called before the save begins. */
export function replaceFiles(
  layerId: string,
  expected: SourceFiles,
  next: SourceFiles,
  onTaken?: () => void,
): Promise<void> {
  return changeFiles(layerId, (files) => {
    if (!sameFiles(files, expected))
      throw new Error('The files have changed since. Make this change in Source.');
    onTaken?.();
    return next;
  });
}
