import { history, isolateHistory, undo } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { expect, it } from 'vitest';
import { changeTo, typedLines } from './outside-changes';

const DOC = 'a: one\nb: two\nc: three\n';

/** Types over some text, takes in another version, and gives the text after each undo. */
function undone([old, insert], outside) {
  let state = EditorState.create({ doc: DOC, extensions: [history(), typedLines] });
  const from = DOC.indexOf(old);
  state = state.update({
    changes: { from, to: from + old.length, insert },
    annotations: isolateHistory.of('full'),
  }).state;
  state = state.update(changeTo(state, outside)).state;
  const texts = [];
  while (undo({ state, dispatch: (transaction) => (state = transaction.state) }))
    texts.push(String(state.doc));
  return texts;
}

it.each([
  ['two', '2'],
  ['b: two\n', ''],
  ['two', 'two\nd: four'],
])('undo brings back discarded edits, and then undoes them: %j to %j', (old, typed) => {
  expect(undone([old, typed], DOC)).toEqual([DOC.replace(old, typed), DOC]);
});

it('undo leaves alone what came in on other lines', () => {
  expect(undone(['two', '2'], 'a: 1\nb: 2\nc: 3\n')).toEqual(['a: 1\nb: two\nc: 3\n']);
});
