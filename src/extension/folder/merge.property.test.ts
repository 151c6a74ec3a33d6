import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findConflicts, settleConflicts } from './conflicts';
import { mergeFolder, mergeSaved, sourceOf } from './merge';
import { mergeText } from './merge-text';

const SEEDED = { seed: 1, numRuns: 400 };
const textOf = (lines) => [...lines, ''].join('\n');
const listOf = (length, item) => fc.array(item, { minLength: length, maxLength: length });
const both = ({ ours, theirs }) => ours + theirs;

/** A conflict may hold another. */
function settled(text, choose) {
  const next = settleConflicts(text, choose);
  return next === text ? text : settled(next, choose);
}

const lineEdits = listOf(9, fc.constantFrom('keep', 'keep', 'drop', 'change', 'add'));
const BASE = Array.from({ length: 9 }, (_, i) => `b${i}`);
const edited = (edits, side) =>
  edits.flatMap(
    (edit, i) => ({ keep: [BASE[i]], drop: [], change: [side + i], add: [BASE[i], side + i] })[edit],
  );
const added = (lines) => lines.filter((line) => !BASE.includes(line));

it('no merge, and no choice for a side, loses a line that the side wrote or both kept', () => {
  const property = fc.property(lineEdits, lineEdits, (mine, other) => {
    const [ours, theirs] = [edited(mine, 'o'), edited(other, 't')];
    const text = mergeText(...[BASE, ours, theirs].map(textOf), 'folder');
    const kept = ours.filter((line) => theirs.includes(line));
    const all = [...kept, ...added(ours), ...added(theirs)];
    const holds = (choose, lines) =>
      expect(settled(text, choose).split('\n')).toEqual(expect.arrayContaining(lines));
    holds(both, all);
    holds(({ ours }) => ours, [...kept, ...added(ours)]);
    holds(({ theirs }) => theirs, [...kept, ...added(theirs)]);
    if (!findConflicts(text).length) expect(text.split('\n').slice(0, -1).sort()).toEqual(all.sort());
  });
  fc.assert(property, SEEDED);
});

it('no line is lost while a second panel and the folder keep changing an open conflict', () => {
  const property = fc.property(listOf(4, lineEdits), (edits) => {
    const [mine, panel, first, last] = edits.map((one, i) => edited(one, 'opft'[i]));
    const sourceWith = (lines) => sourceOf('app', { a: textOf(lines) }, { a: textOf(BASE) });
    const saved = mergeSaved(...[BASE, mine, panel].map(sourceWith));
    const { files } = [first, last].reduce(
      (source, lines) => mergeFolder(source, { a: textOf(lines) }),
      saved,
    );
    expect(settled(files.a, both).split('\n')).toEqual(
      expect.arrayContaining([mine, panel, last].flatMap(added)),
    );
  });
  fc.assert(property, SEEDED);
});

it('a change that the folder takes back leaves the panel’s text', () => {
  const property = fc.property(lineEdits, lineEdits, (mine, other) => {
    const source = sourceOf('app', { a: textOf(edited(mine, 'o')) }, { a: textOf(BASE) });
    // A dropped line that comes back is an addition, which may meet an edit beside it.
    const inFolder = edited(
      other.map((edit) => (edit === 'drop' ? 'keep' : edit)),
      't',
    );
    const open = mergeFolder(source, { a: textOf(inFolder) });
    expect(mergeFolder(open, { a: textOf(BASE) })).toEqual(source);
  });
  fc.assert(property, SEEDED);
});

it('tools that both sides add are whole, however alike they are', () => {
  const steps = fc.array(fc.constantFrom('- click: { query: Save }', '- wait_for: { query: Saved }'), {
    minLength: 1,
    maxLength: 3,
  });
  const additions = listOf(4, fc.array(steps, { maxLength: 2 }));
  const layout = fc.record({ indent: fc.constantFrom('', '  '), gap: fc.constantFrom('', '\n') });
  const property = fc.property(
    listOf(3, steps),
    additions,
    additions,
    layout,
    (old, mine, other, { indent, gap }) => {
      const tool = (name, steps) =>
        textOf(
          [`- name: ${name}`, '  steps:', ...steps.map((step) => `  ${indent}${step}`)].map(
            (line) => indent + line,
          ),
        );
      const tools = (side, lists) =>
        lists.flatMap((list, at) => [
          ...list.map((steps, i) => tool(`${side}${at}${i}`, steps)),
          ...(old[at] ? [tool(`old${at}`, old[at])] : []),
        ]);
      const versions = [tools('', [[], [], []]), tools('panel', mine), tools('folder', other)];
      const merged = settled(
        mergeText(...versions.map((list) => `tools:\n${list.join(gap)}`), 'folder'),
        both,
      );
      const found = merged
        .replaceAll(/\n+/g, '\n')
        .split(/^(?= *- name)/m)
        .slice(1);
      expect(found.sort()).toEqual([...new Set(versions.flat())].sort());
    },
  );
  fc.assert(property, SEEDED);
});
