/** How a change that was not typed here, from a folder, another panel or a button, meets the undo history. */
import { isolateHistory } from '@codemirror/commands';
import { type EditorState, StateField, Transaction, type TransactionSpec } from '@codemirror/state';
import { hunksBetween } from '../../../extension/folder/hunks';

interface Span {
  from: number;
  to: number;
}

/** The lines that the undo history has changes in. */
export const typedLines = StateField.define<Span[]>({
  create: () => [],
  update(known, transaction) {
    const { changes, newDoc, docChanged } = transaction;
    if (!docChanged) return known;
    const spans = known.map(({ from, to }) => ({
      from: changes.mapPos(from, -1),
      to: changes.mapPos(to, 1),
    }));
    if (transaction.annotation(Transaction.addToHistory) === false) return spans;
    changes.iterChangedRanges((_from, _to, from, to) => {
      if (!spans.some((span) => span.from <= from && to <= span.to))
        spans.push({ from: newDoc.lineAt(from).from, to: newDoc.lineAt(to).to });
    });
    return spans;
  },
});

/**
 * Touches only the lines that differ, so the cursor holds. Undo passes over the change, unless it is on lines
 * that were typed in: to undo that typing underneath it would splice the old text into the new.
 */
export function changeTo(state: EditorState, text: string): TransactionSpec {
  const { doc } = state;
  const split = (whole: string): string[] => whole.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const startOf = (line: number): number => (line < doc.lines ? doc.line(line + 1).from : doc.length);
  const changes = hunksBetween(split(doc.toString()), split(text)).map(({ from, to, lines }) => ({
    from: startOf(from),
    to: startOf(to),
    insert: lines.join(''),
  }));
  const isOnTyping = changes.some(({ from, to }) =>
    state.field(typedLines).some((typed) => from <= typed.to && (to > typed.from || from >= typed.from)),
  );
  const history = isOnTyping ? isolateHistory.of('full') : Transaction.addToHistory.of(false);
  return { changes, annotations: [Transaction.remote.of(true), history] };
}
