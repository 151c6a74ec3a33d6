/** Rich-text and code editors keep a model of their own, and change it only in answer to editing events. */
import { closest } from '../dom';
import { Failure } from '../outcomes';
import { nextTask } from '../activity/clock';
import type { ActionContext } from '../steps/context';
import { focusedElement } from '../input/focus';
import { edit } from '../input/key-defaults';
import { sendKey } from '../steps/keypress';
import { bare, confirm } from './value';

/** Past this, an editor may draw only the lines that are in view. */
const LONG_TEXT = 400;
const SLIVER_PX = 9;

/** Some code editors draw their text themselves, and listen on a text area that nobody sees. */
export function isEditorInput(field: Element): boolean {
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

async function empty(context: ActionContext, editor: HTMLElement): Promise<void> {
  const { innerText: before, ownerDocument: owner } = editor;
  const keepsFocus = async (): Promise<void> => {
    await context.proceed();
    if (focusedElement(context.reader) !== editor) throw new Failure('the editor lost the focus');
  };
  const selection = owner.getSelection()!;
  await context.real?.letPageCatchUp();
  // An editor that is still taking the focus may put its caret back over the selection.
  for (let tries = 3; tries--;) {
    await keepsFocus();
    await sendKey(context, 'ControlOrMeta+a');
    await context.real?.letPageCatchUp();
    if (!editor.isContentEditable || !selection.isCollapsed) break;
  }
  await keepsFocus();
  await sendKey(context, 'Backspace');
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

export async function fillEditor(context: ActionContext, editor: HTMLElement, text: string): Promise<void> {
  const read = (): string => bare(editor.innerText);
  const before = read();
  const drawsItself = !editor.isContentEditable;
  const isTaken = (): boolean =>
    drawsItself ? isDrawn(editor as HTMLTextAreaElement, text) : isWritten(editor, text, before);

  // Backspace in an empty block would join it to the one above.
  if (drawsItself || editor.innerText.trim()) await empty(context, editor);
  if (text && context.real) {
    await context.real.insert(text);
  } else if (text) {
    const emptied = read();
    const isPasted =
      paste(editor, text) &&
      (drawsItself || (await context.within(100, () => isTaken() || read() !== emptied)));
    if (!isPasted) edit(editor, 'insertText', text);
  }
  await confirm(context, editor, isTaken);
}
