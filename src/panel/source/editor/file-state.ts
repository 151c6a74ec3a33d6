import { acceptCompletion } from '@codemirror/autocomplete';
import { indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic as Lint, lintGutter, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, type Text, Transaction, type TransactionSpec } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { isPlanPath } from '../../../compiler/paths';
import type { Compilation, Diagnostic } from '../../../compiler/types';
import { allDiagnostics } from '../../../extension/folder/compile-source';
import { attempt } from '../../state/notices';
import { writeToFolder } from '../folders';
import { typeInFile } from '../store';
import { basics } from './basics';
import { fileCompletion } from './completion';
import { conflictChoices } from './conflict-choices';
import { goToDefinition } from './definition';
import { hangingIndent } from './hanging-indent';
import { indentAfterKey } from './indent';
import { liveMatches } from './live-matches';
import { typedLines } from './outside-changes';
import { setSites, sitesIn } from './sites';

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--syntax-key)' },
  { tag: [tags.string, tags.special(tags.string)], color: 'var(--syntax-string)' },
  { tag: [tags.labelName, tags.typeName, tags.keyword], color: 'var(--syntax-number)' },
  { tag: tags.comment, color: 'var(--syntax-comment)' },
  { tag: [tags.separator, tags.punctuation, tags.bracket, tags.meta], color: 'var(--text-muted)' },
]);

export function createFileState(layerId: string, path: string, doc: string): EditorState {
  const write = (): boolean => (attempt(writeToFolder(layerId)), true);
  return EditorState.create({
    doc,
    extensions: [
      keymap.of([
        { key: 'Tab', run: acceptCompletion },
        { key: 'Mod-s', run: write },
        indentWithTab,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      basics(path),
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      hangingIndent,
      bracketMatching(),
      search({ top: true }),
      yaml(),
      syntaxHighlighting(colours),
      // A plan is JSON, which YAML's colours fit, but not its keys.
      isPlanPath(path) ? [] : [indentAfterKey, fileCompletion(layerId, path), goToDefinition(layerId, path)],
      liveMatches,
      conflictChoices,
      typedLines,
      EditorView.updateListener.of(({ transactions, state }) => {
        const isTyped = transactions.some((one) => one.docChanged && !one.annotation(Transaction.remote));
        if (isTyped) typeInFile(layerId, path, state.doc.toString());
      }),
    ],
  });
}

function lintOf(doc: Text, diagnostic: Diagnostic): Lint {
  const { offset, length, severity, message, suggestion, candidates = [] } = diagnostic;
  const replace = (view: EditorView, from: number, to: number): void =>
    view.dispatch({ changes: { from, to, insert: suggestion } });
  return {
    from: Math.min(offset, doc.length),
    to: Math.min(offset + length, doc.length),
    severity,
    message: candidates.length && !suggestion ? `${message}\nAvailable: ${candidates.join(', ')}` : message,
    actions: suggestion === undefined ? [] : [{ name: `Change to ${suggestion}`, apply: replace }],
  };
}

/** Marks up a file with what its compilation found. */
export function showCompilation(
  state: EditorState,
  path: string,
  compilation: Compilation,
): TransactionSpec[] {
  const lints = allDiagnostics(compilation)
    .filter(({ file }) => file === path)
    .map((one) => lintOf(state.doc, one));
  return [
    setDiagnostics(state, lints),
    { effects: setSites.of(sitesIn(state.doc, path, compilation.index())) },
  ];
}
