/** Rich-text and code editors keep a model of their own, and change it only in answer to editing events. */
import { parseKey } from '../../ir/keys';
import { nextTask } from '../activity/clock';
import { closest, matches } from '../dom';
import { focusedElement } from '../input/focus';
import { edit } from '../input/key-defaults';
import { Failure } from '../outcomes';
import type { Control, Hand } from './control';
import { beginTyping } from './typing';
import { bare } from './value';

export const EDITOR = '[contenteditable]:not([contenteditable=false])';

/** Past this, an editor may draw only the lines that are in view. */
const LONG_TEXT = 400;
const SLIVER_PX = 9;

/** Some code editors draw their text themselves, and listen on a text area that nobody sees. */
function isEditorInput(field: Element): boolean {
  if (field.localName !== 'textarea') return false;
  const boxWidth = field.parentElement?.offsetWidth || Infinity;
  return boxWidth < SLIVER_PX || getComputedStyle(field).opacity === '0';
}

/** Pasted text is neither indented nor auto-completed. True if the editor took the event. */
function paste(editor: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return !editor.dispatchEvent(
    new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
}

async function empty(hand: Hand, editor: HTMLElement): Promise<void> {
  const { innerText: before, ownerDocument: owner } = editor;
  const keepsFocus = async (): Promise<void> => {
    await hand.proceed();
    if (focusedElement(hand.reader) !== editor) throw new Failure('the editor lost the focus');
  };
  const selection = owner.getSelection()!;
  const press = (chord: string): Promise<void> =>
    hand.device.scripted.key(parseKey(chord, /Mac/.test(navigator.platform))!);
  // An editor that is still taking the focus may put its caret back over the selection.
  for (let tries = 3; tries--;) {
    await keepsFocus();
    await press('ControlOrMeta+a');
    if (!editor.isContentEditable || !selection.isCollapsed) break;
  }
  await keepsFocus();
  await press('Backspace');
  // Editors draw a task later.
  await nextTask();
  await keepsFocus();
  // In a window without the focus, an editor may undo the selection and yet follow a change to its DOM.
  if (owner.hasFocus() || !editor.isContentEditable || !selection.isCollapsed || editor.innerText !== before)
    return;
  owner.execCommand('selectAll');
  if (String(selection).trim()) owner.execCommand('delete');
  await nextTask();
}

function isWritten(editor: HTMLElement, text: string, before: string): boolean {
  const [shown, wanted] = [bare(editor.innerText), bare(text)];
  // An emptied editor may show a placeholder.
  const isInPart = !text || (text.length > LONG_TEXT && shown !== '' && wanted.includes(shown.slice(-40)));
  return shown === wanted || (shown !== before && isInPart);
}

/** The caret ends on the last line, so that one is in view. A canvas, or a hidden tab, gives nothing to read. */
function isDrawn(input: HTMLTextAreaElement, text: string): boolean {
  const box = closest(input.parentElement, (above) => (above as HTMLElement).offsetWidth >= SLIVER_PX);
  if (!box || box.querySelector('canvas') || document.hidden) return true;
  const ending = bare(text.trim().split('\n').at(-1)!).slice(-40);
  return bare((box as HTMLElement).innerText + input.value).includes(ending);
}

export const editor: Control = {
  isTyped: true,
  recognises: (field) => (field.isContentEditable ? !matches(field, 'input,textarea') : isEditorInput(field)),
  shows: (field, text) => bare(field.innerText) === bare(text),

  async set(hand, field, text) {
    const blocked = await beginTyping(hand, field);
    if (blocked) return blocked;
    const read = (): string => bare(field.innerText);
    const before = read();
    const drawsItself = !field.isContentEditable;
    const isTaken = (): boolean =>
      drawsItself ? isDrawn(field as HTMLTextAreaElement, text) : isWritten(field, text, before);

    // Backspace in an empty block would join it to the one above.
    if (drawsItself || field.innerText.trim()) await empty(hand, field);
    if (text) {
      const emptied = read();
      const isPasted =
        paste(field, text) && (drawsItself || (await hand.eventually(() => isTaken() || read() !== emptied)));
      if (!isPasted) edit(field, 'insertText', text);
    }
    await hand.confirm(field, isTaken);
    return () => drawsItself || !field.isConnected || isTaken();
  },
};
