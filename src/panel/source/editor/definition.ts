import type { Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { openSource } from '../../state/navigation';
import { knowledgeOf } from './completion';
import { definitionAt } from './names';

export function goToDefinition(layerId: string, path: string): Extension {
  function go({ state }: EditorView, at: number | null): boolean {
    const knowledge = knowledgeOf(layerId, path);
    const position = knowledge && at !== null && definitionAt(state.doc.toString(), at, knowledge);
    if (position) openSource(position);
    return Boolean(position);
  }
  return [
    keymap.of([
      { key: 'Mod-b', run: (view) => go(view, view.state.selection.main.head), preventDefault: true },
    ]),
    EditorView.domEventHandlers({
      mousedown: (event, view) => (event.ctrlKey || event.metaKey) && go(view, view.posAtCoords(event)),
    }),
  ];
}
