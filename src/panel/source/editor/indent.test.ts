import { insertNewlineAndIndent } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { EditorState } from '@codemirror/state';
import { expect, it } from 'vitest';
import { indentAfterKey } from './indent';

it.each([
  ['tools: ', 2],
  ['tools:\n  - name: a\n    steps: ', 6],
  ['tools:\n  - name: a\n    steps:\n      - click: ', 10],
  ['tools:\n  - name: a\n    description: >-', 6],
  ['tools:\n  - name: a\n    ensure_view: Tasks', 4],
  ['tools:\n  - name: a', 4],
  ['tools:\n  - name: a\n    steps:\n      - click: { query: A }', 6],
])('Enter after %j goes to column %i', (before, column) => {
  for (const after of ['', '\n', '\n\n  - name: b\n']) {
    const selection = { anchor: before.length };
    let state = EditorState.create({ doc: before + after, selection, extensions: [yaml(), indentAfterKey] });
    insertNewlineAndIndent({ state, dispatch: (transaction) => (state = transaction.state) });
    const { head } = state.selection.main;
    expect(head - state.doc.lineAt(head).from).toBe(column);
  }
});
