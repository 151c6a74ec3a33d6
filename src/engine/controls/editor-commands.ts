/** The keys and clipboard events that editors answer. None touches the user's own clipboard. */
import { keyEvent, keyOf } from '../input/events';

/** How CodeMirror 6 and 5, Ace and Monaco each show Vim's normal mode. */
const VIM_MODE = '.cm-vimMode,.cm-fat-cursor,.ace_editor.normal-mode,.monaco-editor:has(.cursor-block-style)';

/** There, Control+A adds one to the next number. */
const isInVimMode = (editor: Element): boolean => editor.closest(VIM_MODE) !== null;

/** True if the editor took the key. */
export const shortcut = (editor: Element, chord: string): boolean =>
  !editor.dispatchEvent(keyEvent('keydown', keyOf(chord)!));

/** True if the editor took the event. */
export const clipboard = (editor: Element, type: 'copy' | 'paste', clipboardData: DataTransfer): boolean =>
  !editor.dispatchEvent(
    new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );

/** The browser's own event comes too late for an editor that is about to get the next command. */
export function announceSelection({ ownerDocument }: Element): void {
  ownerDocument.dispatchEvent(new Event('selectionchange'));
}

/** True if the editor did it, and not the browser. */
export function selectEverything(editor: HTMLElement): boolean {
  // Where all of a block is selected already, or it is empty, the key goes on to select every block.
  if (editor.isContentEditable) editor.ownerDocument.getSelection()!.collapse(editor);
  announceSelection(editor);
  const isBlank = editor.isContentEditable && !editor.textContent.trim();
  const isTaken = !isBlank && !isInVimMode(editor) && shortcut(editor, 'ControlOrMeta+a');
  if (!isTaken) editor.ownerDocument.execCommand('selectAll');
  announceSelection(editor);
  return isTaken;
}
