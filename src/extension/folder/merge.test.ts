import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findConflicts, hasConflicts } from './conflicts';
import { mergeFolder, mergeSaved, sourceOf } from './merge';
import { mergeText } from './merge-text';

const lines = (text) => text.split(' ').join('\n') + '\n';
const merge = (base, ours, theirs) => mergeText(lines(base), lines(ours), lines(theirs), 'folder');
const conflict = (ours, theirs) => `<<<<<<< panel\n${lines(ours)}=======\n${lines(theirs)}>>>>>>> folder\n`;

describe('mergeText', () => {
  it('takes changes to different lines from both sides, neighbours too', () => {
    expect(merge('a b c d', 'A b c d e', 'a B c d')).toBe(lines('A B c d e'));
    expect(merge('a b c d e', 'a c d e', 'a b c d E')).toBe(lines('a c d E'));
  });

  it('takes a change that both sides made once', () => {
    expect(merge('a b c d e', 'a x b c d E', 'a x b c d e')).toBe(lines('a x b c d E'));
  });

  it('keeps both versions of a line that both changed', () => {
    const merged = merge('a b c', 'a mine c', 'a theirs c');
    expect(merged).toBe(`a\n${conflict('mine', 'theirs')}c\n`);
    expect(findConflicts(merged)).toEqual([
      { from: 2, to: merged.length - 2, ours: 'mine\n', theirs: 'theirs\n', label: 'folder' },
    ]);
  });

  it('does not hand lines added to a removed block to its neighbour', () => {
    expect(findConflicts(merge('a b c', 'a b b2 c', 'a c'))).toMatchObject([{ ours: 'b\nb2\n', theirs: '' }]);
  });

  it('lets an open conflict follow the folder', () => {
    const open = merge('a b c', 'a mine c', 'a second c');
    expect(mergeText(lines('a second c'), open, lines('a third c'), 'folder')).toBe(
      `a\n${conflict('mine', 'third')}c\n`,
    );
  });

  it('keeps both sides of a rewrite that is too large to compare', () => {
    const many = (word) => Array.from({ length: 40_000 }, (_, i) => word + i).join(' ');
    const [found] = findConflicts(merge(many('a'), many('b'), many('a').replace('a7 ', 'seven ')));
    expect(found.ours).toBe(lines(many('b')));
    expect(found.theirs).toContain('seven');
  });

  it('loses no line that either side wrote or both kept', () => {
    const edits = fc.array(fc.constantFrom('keep', 'keep', 'drop', 'change', 'add'), {
      minLength: 9,
      maxLength: 9,
    });
    const apply = (list, side) =>
      list.flatMap(
        (edit, i) => ({ keep: [`b${i}`], drop: [], change: [side + i], add: [`b${i}`, side + i] })[edit],
      );
    const property = fc.property(edits, edits, (mine, other) => {
      const [base, ours, theirs] = [mine.map((_, i) => `b${i}`), apply(mine, 'o'), apply(other, 't')];
      const text = mergeText(...[base, ours, theirs].map((list) => [...list, ''].join('\n')), 'folder');
      const wanted = [...ours, ...theirs].filter(
        (line) => line[0] !== 'b' || (ours.includes(line) && theirs.includes(line)),
      );
      expect(text.split('\n')).toEqual(expect.arrayContaining(wanted));
      if (!findConflicts(text).length)
        expect(text.split('\n').slice(0, -1).sort()).toEqual([...new Set(wanted)].sort());
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('mergeFolder', () => {
  const inFolder = { a: lines('1 2 3'), b: 'b' };
  const edited = sourceOf('app', { a: lines('one 2 3'), b: 'b', added: 'new' }, inFolder);

  it('keeps edits, and remembers what the folder holds', () => {
    expect(mergeFolder(edited, { a: '1\r\n2\r\nthree\r\n', c: 'c' })).toEqual({
      folderName: 'app',
      files: { a: lines('one 2 three'), added: 'new', c: 'c' },
      baseline: { a: lines('1 2 three'), added: null },
    });
  });

  it('keeps an edited file that the folder lost', () => {
    expect(mergeFolder(edited, { b: 'b' })).toMatchObject({ files: edited.files, baseline: { a: null } });
  });

  it('has no edits left once the folder holds them', () => {
    expect(mergeFolder(edited, edited.files).baseline).toEqual({});
  });

  it('marks a line that both changed', () => {
    expect(hasConflicts(mergeFolder(edited, { ...inFolder, a: lines('uno 2 3') }).files)).toBe(true);
  });

  it('agrees with a second panel that took in the same change', () => {
    const next = { ...inFolder, a: lines('uno 2 3') };
    expect(mergeSaved(edited, mergeFolder(edited, next), mergeFolder(edited, next))).toEqual(
      mergeFolder(edited, next),
    );
  });
});
