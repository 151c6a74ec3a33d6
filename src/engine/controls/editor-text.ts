/** The whole text of an editor, which may draw only a part of it. */
import { nextFrame } from '../activity/clock';
import { tracker } from '../activity/work';
import { closest, contains, matches, openShadowOf } from '../dom';
import { focusedElement, hasFocus, moveFocus } from '../input/focus';
import { drawnText } from '../query/drawn-text';
import { announceSelection, clipboard, selectEverything, shortcut } from './editor-commands';

const SLIVER_PX = 9;
/** A spacer stands for lines that are out of view, and in code a widget may stand for folded ones. */
const HAS_GAPS =
  '[contenteditable]:has(>div:empty[style*=height]),[contenteditable][autocorrect=off]:has([contenteditable=false])';

/** What a code editor draws in. */
export const surfaceOf = (field: Element): HTMLElement =>
  (closest(field.parentElement, (above) => (above as HTMLElement).offsetWidth >= SLIVER_PX) ??
    field) as HTMLElement;

/** Some code editors draw their text themselves, and listen on an element that nobody sees. */
export function isUnseenInput(field: Element): boolean {
  if ((field as { editContext?: unknown }).editContext) return true;
  if (!matches(field, 'textarea:not([aria-hidden=true])')) return false;
  const { opacity, zIndex } = getComputedStyle(field);
  return opacity === '0' || +zIndex < 0 || (field.parentElement?.offsetWidth || Infinity) < SLIVER_PX;
}

export const isPartlyDrawn = (field: Element): boolean => isUnseenInput(field) || matches(field, HAS_GAPS);

/** Leaves everything selected. Undefined if the editor does not have the focus, or does not say. */
export function selectedWhole(field: HTMLElement, copied = new DataTransfer()): string | undefined {
  if (!hasFocus(field)) return undefined;
  // Otherwise each look would set off work, and the page would never settle.
  tracker.send('enterBackground', null);
  const isSelected = selectEverything(field);
  const { value, selectionStart, selectionEnd } = field as HTMLTextAreaElement;
  let text = isSelected || value || !surfaceOf(field).innerText.trim() ? value : undefined;
  if (clipboard(field, 'copy', copied))
    text = isSelected || field.isContentEditable ? copied.getData('text/plain') : undefined;
  // With Emacs's keys, say, the shortcut only moves the caret.
  const isCaret = field.isContentEditable
    ? text && field.ownerDocument.getSelection()!.isCollapsed
    : value?.trim() && selectionStart === selectionEnd;
  if (isCaret) return undefined;
  // With nothing to select, an editor copies its one empty line.
  return text?.replaceAll('\r\n', '\n').replace(/^\n$/, '');
}

/** Only the editor hears that it has the focus for a moment. A menu would close, and a field would save itself. */
function hushFocus(field: HTMLElement): AbortController {
  const hushing = new AbortController();
  const hush = (event: Event): void => {
    if (event.bubbles || !contains(event.target as Element, field)) event.stopImmediatePropagation();
  };
  for (const type of ['focus', 'blur', 'focusin', 'focusout'])
    field.ownerDocument.defaultView!.addEventListener(type, hush, { capture: true, signal: hushing.signal });
  return hushing;
}

/** Puts the selection, the focus and the scroll position back. */
export function editorText(field: HTMLElement): string | undefined {
  if (!isPartlyDrawn(field)) return drawnText(field);
  const selection = field.ownerDocument.getSelection()!;
  const keepSelection = (): (() => void) => {
    const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
    return () => anchorNode && selection.setBaseAndExtent(anchorNode, anchorOffset, focusNode!, focusOffset);
  };
  const focused = focusedElement({ shadowOf: openShadowOf }) as HTMLElement;
  const restorePage = keepSelection();
  tracker.send('enterBackground', null);
  const hushing = focused === field ? undefined : hushFocus(field);
  moveFocus(focused, field);
  announceSelection(field);
  const restoreOwn = keepSelection();
  const copied = new DataTransfer();
  const text = selectedWhole(field, copied);

  if (field.isContentEditable) {
    selection.collapseToEnd();
    restoreOwn();
    announceSelection(field);
  } else if (copied.types.includes('vscode-editor-data')) {
    // This key undoes a selection only where the clipboard has VS Code's format. Elsewhere it edits.
    shortcut(field, 'ControlOrMeta+u');
  } else {
    const scrolled = [...surfaceOf(field).querySelectorAll('*')].map(
      (part) => [part, part.scrollTop] as const,
    );
    shortcut(field, 'ArrowRight');
    // The editor scrolls in the next frame, and ignores a scroll that comes with its own.
    void nextFrame()
      .then(nextFrame)
      .then(() => scrolled.forEach(([part, top]) => (part.scrollTop = top)));
  }
  if (focused !== field) {
    if (!moveFocus(field, focused)) moveFocus(field, null);
    if (!matches(focused, 'input,textarea')) restorePage();
  }
  hushing?.abort();
  return text;
}
