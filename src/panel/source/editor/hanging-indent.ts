/** Wraps long lines under their own indentation, so that YAML's structure survives a narrow panel. */
import type { Extension } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';

function indents({ state: { doc }, viewport }: EditorView): DecorationSet {
  const first = doc.lineAt(viewport.from).number;
  const ranges = Array.from({ length: doc.lineAt(viewport.to).number - first + 1 }, (_, i) => {
    const { from, text } = doc.line(first + i);
    const style = `--hang: ${/^[ -]*/.exec(text)![0].length + 2}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(ranges);
}

export const hangingIndent: Extension = [EditorView.lineWrapping, EditorView.decorations.of(indents)];
