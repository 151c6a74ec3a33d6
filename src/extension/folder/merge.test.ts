import { describe, expect, it } from 'vitest';
import { findConflicts, hasConflicts, settleConflicts } from './conflicts';
import { mergeFolder, mergeSaved, sourceOf } from './merge';
import { mergeText } from './merge-text';

const lines = (text) => text.split(' ').join('\n') + '\n';
const merge = (base, ours, theirs) => mergeText(lines(base), lines(ours), lines(theirs), 'folder');
const conflict = (ours, base, theirs) =>
  `<<<<<<< panel\n${lines(ours)}||||||| ${lines(base)}=======\n${lines(theirs)}>>>>>>> folder\n`;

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
    expect(merged).toBe(`a\n${conflict('mine', 'b', 'theirs')}c\n`);
    expect(findConflicts(merged)).toEqual([
      { from: 2, to: merged.length - 2, ours: 'mine\n', base: 'b\n', theirs: 'theirs\n', label: 'folder' },
    ]);
  });

  it('does not hand lines added to a removed block to its neighbour', () => {
    expect(findConflicts(merge('a b c', 'a b b2 c', 'a c'))).toMatchObject([{ ours: 'b\nb2\n', theirs: '' }]);
  });

  const tool = (name) =>
    `  - name: ${name}\n    steps:\n      - click: { query: Save }\n      - wait_for: { query: Saved }\n`;
  const layer = (...names) => `tools:\n${names.map(tool).join('')}`;
  const both = (text) => settleConflicts(text, ({ ours, theirs }) => ours + theirs);

  it('keeps two similar tools whole, and one that both added once', () => {
    expect(both(mergeText(layer('a'), layer('a', 'p'), layer('a', 'f'), 'folder'))).toBe(
      layer('a', 'p', 'f'),
    );
    expect(both(mergeText('', layer('a', 'p', 'z'), layer('a', 'f', 'z'), 'folder'))).toBe(
      layer('a', 'p', 'f', 'z'),
    );
  });

  it('does not hand a change of one tool to a similar one that was added after it', () => {
    const change = (text) => text.replace('query: Save }', 'query: Submit }');
    const ours = layer('a', 'p').replace('tools:', 'name: x\ntools:');
    expect(mergeText(layer('a'), ours, change(layer('a')), 'folder')).toBe(change(ours));
  });

  it('keeps both sides of a rewrite that is too large to compare', () => {
    const many = (word) => Array.from({ length: 40_000 }, (_, i) => word + i).join(' ');
    const [found] = findConflicts(merge(many('a'), many('b'), many('a').replace('a7 ', 'seven ')));
    expect(found.ours).toBe(lines(many('b')));
    expect(found.theirs).toContain('seven');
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

  it.each([
    ['changes again', 'ein 2 3', conflict('one', '1', 'ein') + lines('2 3')],
    ['takes its change back', '1 2 three', lines('one 2 three')],
    ['takes the panel’s version', 'one 2 3', lines('one 2 3')],
  ])('an open conflict follows a folder that %s', (_, next, expected) => {
    for (const first of ['uno 2 3', '2 3']) {
      const open = mergeFolder(edited, { ...inFolder, a: lines(first) });
      expect(mergeFolder(open, { ...inFolder, a: lines(next) }).files.a).toBe(expected);
    }
  });

  it.each([
    ['the zip that was loaded', '1 2 3 4 5 six', 'one 2 three 4 5 six'],
    ['the zip that was exported', 'one 2 3 4 5 6 7', 'one 2 three 4 5 6 7'],
  ])('merges a first folder from %s', (_, read, expected) => {
    const copies = ['1 2 3 4 5 6', 'one 2 3 4 5 6'].map((text) => ({ a: lines(text) }));
    const source = sourceOf('app', { a: lines('one 2 three 4 5 6') }, {});
    expect(mergeFolder(source, { a: lines(read) }, copies).files.a).toBe(lines(expected));
  });

  it('asks about lines of a copy that a first folder lacks', () => {
    const files = { a: lines('1 2 3 4 5') };
    const { a } = mergeFolder(sourceOf('app', files, {}), { a: lines('one 2 3 5') }, [files]).files;
    expect(a).toBe('one\n2\n3\n<<<<<<< panel\n4\n=======\n>>>>>>> folder\n5\n');
  });

  it('does not take another app’s file for a changed copy', () => {
    const files = { a: lines('1 2 3') };
    const { a } = mergeFolder(sourceOf('app', files, {}), { a: lines('x y z') }, [files]).files;
    expect(findConflicts(a)).toMatchObject([{ ours: lines('1 2 3'), theirs: lines('x y z') }]);
  });

  it('agrees with a second panel that took in the same change', () => {
    const next = { ...inFolder, a: lines('uno 2 3') };
    expect(mergeSaved(edited, mergeFolder(edited, next), mergeFolder(edited, next))).toEqual(
      mergeFolder(edited, next),
    );
  });
});
