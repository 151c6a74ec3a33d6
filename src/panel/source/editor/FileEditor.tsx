import type { EditorState, StateEffect } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Compilation, Position } from '../../../compiler/types';
import { useSources } from '../store';
import { keepHandledKeys } from './basics';
import { createFileState, showCompilation } from './file-state';
import { changeTo } from './outside-changes';

interface Props {
  layerId: string;
  path: string;
  /** Each new one is gone to once. */
  request?: { position: Position };
}

/** By layer and file: its undo history, selection and scroll position, as it was left. */
const left = new Map<string, { state: EditorState; scrollTo: StateEffect<unknown> }>();
const followed = new WeakSet<object>();

function reveal(view: EditorView, { line, column, length }: Position): void {
  const { doc } = view.state;
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  const head = Math.min(from + column - 1, to);
  view.dispatch({
    selection: { anchor: Math.min(head + length, to), head },
    effects: EditorView.scrollIntoView(head, { y: 'center' }),
  });
  view.focus();
}

export function FileEditor({ layerId, path, request }: Props): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);

  useEffect(() => {
    const key = `${layerId}/${path}`;
    const text = useSources.getState()[layerId]?.files[path] ?? '';
    const start = left.get(key) ?? { state: createFileState(layerId, path, text) };
    const view = (editor.current = new EditorView({ ...start, parent: parent.current! }));
    let shown: Compilation | undefined;

    // Straight from the store: a keystroke between a merge and React's next render would undo the merge.
    const follow = (): void => {
      const source = useSources.getState()[layerId];
      const text = source?.files[path];
      if (!source || text === undefined) return;
      if (text !== view.state.doc.toString()) view.dispatch(changeTo(view.state, text));
      if (source.compiledFiles[path] !== text) shown = undefined;
      else if (source.compilation !== shown) {
        shown = source.compilation;
        view.dispatch(...showCompilation(view.state, path, shown));
      }
    };
    follow();
    const unsubscribe = useSources.subscribe(follow);
    return () => {
      unsubscribe();
      left.set(key, { state: view.state, scrollTo: view.scrollSnapshot() });
      view.destroy();
    };
  }, [layerId, path]);

  useEffect(() => {
    if (request?.position.file !== path || followed.has(request)) return;
    followed.add(request);
    reveal(editor.current!, request.position);
  }, [request, path]);

  return <div ref={parent} className="source-editor pane" onKeyDown={keepHandledKeys} />;
}
