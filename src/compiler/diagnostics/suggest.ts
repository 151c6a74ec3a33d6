import { distance } from 'fastest-levenshtein';

const MAX_CANDIDATES = 12;
const MAX_NAME_LENGTH = 200;

const fold = (name: string): string =>
  name
    .slice(0, MAX_NAME_LENGTH)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_.-]/g, '');
const letters = (name: string): string => [...name].sort().join('');

/** The names most like `typed`, nearest first, and the one that was probably meant. */
export function suggest(
  typed: string,
  names: Iterable<string>,
): { suggestion?: string; candidates: string[] } {
  const folded = fold(typed);
  const ranked = Array.from(new Set(names), (name) => ({ name, edits: distance(folded, fold(name)) }))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, MAX_CANDIDATES);
  const meant = ranked.find(({ name, edits }) => {
    const other = fold(name);
    const isSwap = edits === 2 && letters(folded) === letters(other);
    const isCutOrPadded =
      Math.min(folded.length, other.length) >= 3 &&
      edits <= 3 &&
      (other.startsWith(folded) || folded.startsWith(other));
    return name !== typed && (edits <= folded.length / 3 || isSwap || isCutOrPadded);
  });
  return { suggestion: meant?.name, candidates: ranked.map(({ name }) => name) };
}
