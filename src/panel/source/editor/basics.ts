/** What the file editor and the query box share. */
import { closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import type { Extension } from '@codemirror/state';
import { EditorView, keymap, tooltips } from '@codemirror/view';
import './editor.css';

export function basics(label: string): Extension {
  return [
    history(),
    closeBrackets(),
    keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
    // A short pane would cut them off.
    tooltips({ position: 'fixed' }),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ];
}

/** DevTools takes keys such as Escape and Ctrl+F for itself, unless they stop short of the document. */
export function keepHandledKeys(event: { defaultPrevented: boolean; stopPropagation(): void }): void {
  if (event.defaultPrevented) event.stopPropagation();
}
