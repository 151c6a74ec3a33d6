/** Rich-text and code editors keep a model of their own, and change it only in answer to editing events. */
import { microtasks, nextTask } from '../activity/clock';
import { matches } from '../dom';
import { hasFocus } from '../input/focus';
import { Failure } from '../outcomes';
import type { Control, Hand } from './control';
import { selectEverything, shortcut } from './editor-commands';
import { entriesFor, erase, type Entry } from './editor-entry';
import { surfaceOf, editorText, isUnseenInput, selectedWhole } from './editor-text';
import { beginTyping } from './typing';
import { bare } from './value';

/** An editor may count one entry as several changes. */
const MOST_UNDOS = 20;

/** Editors choose for themselves how a line ends, and which spaces may break. */
const isSame = (text: string | undefined, other: string): boolean =>
  text?.replaceAll('\xa0', ' ') === other.replaceAll('\xa0', ' ').replaceAll('\r\n', '\n');

/** True if the browser made the edit, and not the editor. */
async function replace(hand: Hand, field: HTMLElement, text: string, enter: Entry): Promise<boolean> {
  // An editor that is still taking the focus may put its caret back over the first selection.
  selectEverything(field);
  await nextTask();
  await hand.proceed();
  if (!hasFocus(field)) throw new Failure('the editor lost the focus');
  selectEverything(field);
  // In a window without the focus, an editor may undo the selection and yet follow a change to its DOM.
  const { ownerDocument: owner } = field;
  if (!owner.hasFocus() && field.isContentEditable && owner.getSelection()!.isCollapsed) {
    owner.execCommand('selectAll');
    if (field.textContent.trim()) owner.execCommand('delete');
    await microtasks();
  }
  let isNative = false;
  const note = ({ isTrusted }: Event): boolean => (isNative ||= isTrusted);
  field.addEventListener('input', note);
  (text ? enter : erase)(field, text.replaceAll('\r\n', '\n'));
  field.removeEventListener('input', note);
  // Editors draw a task later.
  await nextTask();
  return isNative;
}

/** Unlike entering the old text again, this brings its formatting back. */
async function undo(field: HTMLElement, isNative: boolean, isUndone: () => boolean): Promise<void> {
  for (let undos = 0; undos < MOST_UNDOS && !isUndone(); undos++) {
    // The browser has one history for the whole page, so it may take back only our own edit.
    if (!shortcut(field, 'ControlOrMeta+z') && isNative && !undos) field.ownerDocument.execCommand('undo');
    await nextTask();
  }
}

export const editor: Control = {
  isTyped: true,
  recognises: (field) => (field.isContentEditable ? !matches(field, 'input,textarea') : isUnseenInput(field)),
  shows: (field, text) => isSame(editorText(field), text),

  async set(hand, field, text) {
    const blocked = await beginTyping(hand, field);
    if (blocked) return blocked;
    // To put the selection back would cancel a paste that is under way.
    const read = (): string | undefined => (field.isContentEditable ? editorText : selectedWhole)(field);
    const before = read();
    if (before === undefined) throw new Failure("the editor's whole text cannot be read");
    const isTaken = (): boolean => isSame(read(), text);
    const entries = entriesFor(field);
    for (const enter of entries) {
      if (isTaken()) break;
      const isNative = await replace(hand, field, text, enter);
      if (await hand.eventually(isTaken)) break;
      await undo(field, isNative, () => read() === before);
    }
    for (const enter of entries) {
      if (await hand.eventually(() => isTaken() || read() === before)) break;
      await replace(hand, field, before, enter);
    }
    const wasTaken = isTaken();
    if (!field.isContentEditable) shortcut(field, 'ArrowRight');
    await hand.confirm(field, () => wasTaken);

    // Asking moves the caret, so an editor that shows all of the text is asked again only once it looks different.
    let checkedLook: string | undefined;
    return () => {
      const look = surfaceOf(field).innerText;
      const looksSame = look === checkedLook && !document.hidden;
      if (!field.isConnected || (looksSame && bare(look).includes(bare(text)))) return true;
      const held = editorText(field);
      // Behind a modal dialog, it cannot be asked.
      const isHeld = held === undefined ? looksSame : isSame(held, text);
      if (isHeld) checkedLook = look;
      return isHeld;
    };
  },
};
