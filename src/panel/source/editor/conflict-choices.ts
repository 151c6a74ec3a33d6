/** Tints the two versions of a conflict, and puts the buttons that settle it above them. */
import { type EditorState, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view';
import { type Conflict, findConflicts } from '../../../extension/folder/conflicts';
import { FOLDER } from '../../../extension/folder/merge';

class Choices extends WidgetType {
  constructor(readonly conflict: Conflict) {
    super();
  }

  toDOM(view: EditorView): HTMLElement {
    const { from, to, ours, theirs, label } = this.conflict;
    const bar = Object.assign(document.createElement('div'), { className: 'source-choices row wrap' });
    // Two panels show the same conflict, so there "mine" would be wrong in one of them.
    const [first, second] = label === FOLDER ? ['the panel’s', 'the folder’s'] : ['the first', 'the second'];
    const choices = [
      [`Keep ${first}`, ours],
      [`Keep ${second}`, theirs],
      ['Keep both', ours + theirs],
    ];
    for (const [textContent, insert] of choices) {
      const button = Object.assign(document.createElement('button'), { textContent, className: 'link' });
      button.addEventListener('click', () => {
        view.dispatch({ changes: { from, to, insert }, selection: { anchor: from } });
        view.focus();
      });
      bar.append(button);
    }
    return bar;
  }
}

function decorate({ doc }: EditorState): DecorationSet {
  const ranges = findConflicts(doc.toString()).flatMap((conflict) => {
    const first = doc.lineAt(conflict.from);
    const middle = doc.lineAt(first.to + 1 + conflict.ours.length).number;
    const last = doc.lineAt(conflict.to - 1);
    const divider = doc.lineAt(last.from - conflict.theirs.length - 1).number;
    const length = last.number - first.number + 1;
    const tints = Array.from({ length }, (_, i) => {
      const { number, from } = doc.line(first.number + i);
      const side = number < middle ? 'source-ours' : number < divider ? 'source-base' : 'source-theirs';
      return Decoration.line({ class: side }).range(from);
    });
    const choices = Decoration.widget({ widget: new Choices(conflict), block: true, side: -1 });
    return [choices.range(conflict.from), ...tints];
  });
  return Decoration.set(ranges, true);
}

export const conflictChoices = StateField.define<DecorationSet>({
  create: decorate,
  update: (known, { docChanged, state }) => (docChanged ? decorate(state) : known),
  provide: (field) => EditorView.decorations.from(field),
});
