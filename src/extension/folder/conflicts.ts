/** Two changes to the same lines both stay in the file, between the markers that Git uses. */
import type { SourceFiles } from '../../compiler/types';

export interface Versions<Text> {
  ours: Text;
  /** What both changed. */
  base: Text;
  theirs: Text;
}

export interface Conflict extends Versions<string> {
  /** Offsets of the whole block, markers included. */
  from: number;
  to: number;
  /** Where the second version came from. */
  label: string;
}

const BEFORE = '||||||| ';
const MARKER = /^(?:<{7} .*|\|{7} .*|={7}|>{7} .*)(?:\n|$)/gm;

export const isMarker = (line: string): boolean => line.search(MARKER) === 0;

export function markConflict({ ours, base, theirs }: Versions<string[]>, label: string): string[] {
  // Left bare, these lines would attract the changes of a later merge, which no choice would then keep.
  const before = base.map((line) => BEFORE + line);
  return ['<<<<<<< panel', ...ours, ...before, '=======', ...theirs, `>>>>>>> ${label}`];
}

/** Of nested conflicts, the innermost. */
export function findConflicts(text: string): Conflict[] {
  if (!text.includes('<<<<<<< ')) return [];
  const markers = [...text.matchAll(MARKER)];
  const kinds = markers.map(([line]) => line[0]).join('');
  const endOf = (at: number): number => markers[at]!.index + markers[at]![0].length;
  const after = (at: number): string => text.slice(endOf(at), markers[at + 1]!.index);
  return Array.from(kinds.matchAll(/<\|*=>/g), ({ 0: { length }, index: first }) => {
    const last = first + length - 1;
    const before = markers.slice(first + 1, last - 1);
    return {
      from: markers[first]!.index,
      to: endOf(last),
      ours: after(first) + before.map((_, i) => after(first + 1 + i)).join(''),
      base: before.map(([line]) => line.slice(BEFORE.length)).join(''),
      theirs: after(last - 1),
      label: markers[last]![0].slice(8).trim(),
    };
  });
}

/** The text with each conflict replaced by what `choose` gives, unless that is undefined. */
export function settleConflicts(text: string, choose: (conflict: Conflict) => string | undefined): string {
  return findConflicts(text).reduceRight((settled, conflict) => {
    const chosen = choose(conflict);
    return chosen === undefined
      ? settled
      : settled.slice(0, conflict.from) + chosen + settled.slice(conflict.to);
  }, text);
}

export const hasConflicts = (files: SourceFiles): boolean =>
  Object.values(files).some((text) => findConflicts(text).length > 0);

/** Markers must not leave the panel: nothing else can read the file. */
export function refuseConflicts(files: SourceFiles): void {
  if (hasConflicts(files)) throw new Error('Some lines have two versions. Choose between them first.');
}
