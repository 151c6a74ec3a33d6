/** How a layer's files, its folder and another panel's copy come together without losing a change. */
import type { SourceFiles } from '../../compiler/types';
import type { LayerSource } from '../layer';
import { settleConflicts, type Versions } from './conflicts';
import { hunksBetween } from './hunks';
import { mergeText, questionRemovals } from './merge-text';

/** A file's text, or nothing where there is no such file. */
type Version = string | undefined;

/** The label of a conflict with the folder. */
export const FOLDER = 'folder';

const pathsOf = (...all: SourceFiles[]): string[] => [...new Set(all.flatMap((files) => Object.keys(files)))];

function buildFiles(paths: string[], versionOf: (path: string) => Version): SourceFiles {
  const entries = paths.map((path) => [path, versionOf(path)]);
  return Object.fromEntries(entries.filter(([, text]) => text !== undefined));
}

export function changedPaths(a: SourceFiles, b: SourceFiles): string[] {
  return pathsOf(a, b).filter((path) => a[path] !== b[path]);
}

/** Editors count a line break as one character, so layers hold `\n` whatever the folder has. */
export const toUnixLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

export function withUnixLineEnds(files: SourceFiles): SourceFiles {
  return buildFiles(Object.keys(files), (path) => toUnixLineEnds(files[path]!));
}

/** The files with some replaced, and those given as null removed. */
export function patchFiles(files: SourceFiles, patch: Record<string, string | null>): SourceFiles {
  const patched = { ...files, ...patch };
  return buildFiles(Object.keys(patched), (path) => patched[path] ?? undefined);
}

/** What the folder held when it was last read or written. */
export const folderFiles = ({ files, baseline }: LayerSource): SourceFiles => patchFiles(files, baseline);

export function sourceOf(folderName: string, files: SourceFiles, inFolder: SourceFiles): LayerSource {
  const baseline = changedPaths(files, inFolder).map((path) => [path, inFolder[path] ?? null]);
  return { folderName, files, baseline: Object.fromEntries(baseline) };
}

export function isSameSource(a: LayerSource, b: LayerSource): boolean {
  const changed = [...changedPaths(a.files, b.files), ...changedPaths(folderFiles(a), folderFiles(b))];
  return a.folderName === b.folderName && !changed.length;
}

/** A file that one side removed and the other changed stays. */
export function mergeFiles(
  base: SourceFiles,
  ours: SourceFiles,
  theirs: SourceFiles,
  label: string,
): SourceFiles {
  return buildFiles(pathsOf(ours, theirs), (path) => {
    const [old, mine, other] = [base[path], ours[path], theirs[path]];
    if (mine === old || mine === other) return other;
    if (other === old) return mine;
    if (mine === undefined || other === undefined) return mine ?? other;
    return mergeText(old ?? '', mine, other, label);
  });
}

/** The copy that a text differs least from, and the oldest of equals, unless it is mostly another text. */
function likeliestOrigin(text: string, copies: Version[]): Version {
  const lines = text.split('\n');
  const ranked = copies.flatMap((copy) => {
    if (copy === undefined) return [];
    const older = copy.split('\n');
    const distance = hunksBetween(older, lines).reduce(
      (sum, { from, to, lines }) => sum + to - from + lines.length,
      0,
    );
    return distance <= (older.length + lines.length) / 2 ? [{ copy, distance }] : [];
  });
  return ranked.sort((a, b) => a.distance - b.distance)[0]?.copy;
}

/**
 * Takes in what the folder holds now, keeping the edits that were made in a panel. A file that the two
 * have never agreed on is merged from one of the `copies` that have been outside the panel, oldest first.
 */
export function mergeFolder(source: LayerSource, read: SourceFiles, copies: SourceFiles[] = []): LayerSource {
  const inFolder = withUnixLineEnds(read);
  const known = folderFiles(source);
  const agreed = buildFiles(pathsOf(known, inFolder), (path) =>
    known[path] === undefined && path in source.files
      ? likeliestOrigin(
          inFolder[path]!,
          copies.map((copy) => copy[path]),
        )
      : known[path],
  );
  // The folder may as well be older than the copy, and then it has removed nothing.
  const incoming = buildFiles(Object.keys(inFolder), (path) =>
    agreed[path] === known[path] || source.files[path] === inFolder[path]
      ? inFolder[path]
      : questionRemovals(agreed[path]!, inFolder[path]!, FOLDER),
  );
  // An open conflict is taken apart and merged afresh, so that it follows the folder and ends with its cause.
  const version = (side: keyof Versions<string>): SourceFiles =>
    buildFiles(Object.keys(source.files), (path) =>
      agreed[path] === inFolder[path]
        ? source.files[path]
        : settleConflicts(source.files[path]!, (conflict) =>
            conflict.label === FOLDER ? conflict[side] : undefined,
          ),
    );
  const theirs = mergeFiles(agreed, version('theirs'), incoming, FOLDER);
  return sourceOf(source.folderName, mergeFiles(version('base'), version('ours'), theirs, FOLDER), inFolder);
}

/** Takes in what was saved elsewhere since `base`. */
export function mergeSaved(base: LayerSource, ours: LayerSource, theirs: LayerSource): LayerSource {
  const [old, mine, other] = [folderFiles(base), folderFiles(ours), folderFiles(theirs)];
  const inFolder = buildFiles(
    pathsOf(mine, other),
    (path) => (mine[path] === old[path] ? other : mine)[path],
  );
  const files = mergeFiles(base.files, ours.files, theirs.files, 'other panel');
  return sourceOf(theirs.folderName, files, inFolder);
}
