import type { LayerInfo, SourceFiles } from '../compiler/types';
import type { IR } from '../ir/types';

export interface LayerSource {
  folderName: string;
  /** The current text, panel edits included. It may have errors. */
  files: SourceFiles;
  /**
   * For each file that differs from its folder, the text that both last agreed on; null if the folder
   * did not have the file.
   */
  baseline: Record<string, string | null>;
}

export interface LayerSummary {
  id: string;
  name: string;
  /** Goes up by one with each save. */
  revision: number;
  savedAt: number;
  toolCount: number;
  hasSource: boolean;
  /** Where it is enabled. */
  origins: string[];
}

export interface Layer extends LayerSummary {
  /** The last version that compiled. Absent if none ever did. */
  ir?: IR;
  info?: LayerInfo;
  /** Absent for a layer that was loaded as IR. */
  source?: LayerSource;
}

/** A part that is left out keeps its stored value, so source with errors leaves the last good IR in force. */
export interface LayerChange {
  /** A new layer gets a random id unless it brings one. */
  id?: string;
  /** If given, the save is refused when the stored layer has moved past this revision. */
  baseRevision?: number;
  name: string;
  ir?: IR;
  info?: LayerInfo;
  /** Null drops the stored source. */
  source?: LayerSource | null;
}

export type SaveOutcome = { saved: LayerSummary } | { conflict: LayerSummary };

export interface Library {
  layers: LayerSummary[];
  /** Records that cannot be read. They stay in storage until they are removed or saved over. */
  damaged: { id: string; problem: string }[];
  readOnlyOrigins: string[];
  paused: boolean;
}
