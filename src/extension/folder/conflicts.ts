/** Two changes to the same lines both stay in the file, between the markers that Git uses. */
import type { SourceFiles } from '../../compiler/types';

export interface Conflict {
  /** Offsets of the whole block, markers included. */
  from: number;
  to: number;
  ours: string;
  theirs: string;
  /** Where the second version came from. */
  label: string;
}

export const isMarker = (line: string): boolean => /^(<{7} |={7}$|>{7} )/.test(line);

export function markConflict(ours: string[], theirs: string[], label: string): string[] {
  return ['<<<<<<< panel', ...ours, '=======', ...theirs, `>>>>>>> ${label}`];
}

/** Of nested conflicts, the innermost. */
export function findConflicts(text: string): Conflict[] {
  if (!text.includes('<<<<<<< ')) return [];
  const conflicts: Conflict[] = [];
  let open: { from: number; ours: number; middle?: number; theirs?: number } | undefined;
  for (const { 0: line, index } of text.matchAll(/^(?:<{7} .*|={7}|>{7} .*)(?:\n|$)/gm)) {
    const end = index + line.length;
    if (line[0] === '<') open = { from: index, ours: end };
    else if (open && line[0] === '=') Object.assign(open, { middle: index, theirs: end });
    else if (open?.middle !== undefined) {
      const [ours, theirs] = [text.slice(open.ours, open.middle), text.slice(open.theirs, index)];
      conflicts.push({ from: open.from, to: end, ours, theirs, label: line.slice(8).trim() });
      open = undefined;
    }
  }
  return conflicts;
}

export const hasConflicts = (files: SourceFiles): boolean =>
  Object.values(files).some((text) => findConflicts(text).length > 0);
