import { diffArrays } from 'diff';
import type { Snapshot } from './workbench';

export interface Changes extends Omit<Snapshot, 'nodes' | 'outline'> {
  /** The whole outline, of another page or of one that has changed too much to compare. */
  outline?: string;
  added?: string[];
  removed?: string[];
}

const MAX_EDITS = 200;

export function changesBetween(
  before: Snapshot,
  { url, address, title, view, busy, outline }: Snapshot,
): Changes {
  const [old, now] = [before.outline, outline].map((text) => text.split('\n').map((line) => line.trim()));
  const parts = diffArrays(old!, now!, { maxEditLength: MAX_EDITS }) ?? [];
  const linesThatWere = (how: 'added' | 'removed'): string[] =>
    parts.flatMap((part) => (part[how] ? part.value : []));
  const [added, removed] = [linesThatWere('added'), linesThatWere('removed')];
  const isAnother = !parts.length || added.length * 2 > now!.length;
  return { url, address, title, view, busy, ...(isAnother ? { outline } : { added, removed }) };
}
