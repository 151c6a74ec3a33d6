import { acceptCompletion } from '@codemirror/autocomplete';
import { EditorState, Prec } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { SquareMousePointer } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { compileReading, type Scope } from '../../authoring/check/reading';
import type { Compilation } from '../../compiler/types';
import type { Evaluation } from '../../extension/inspector/commands';
import { summarize } from '../../extension/inspector/summary';
import { messageOf } from '../../extension/rpc';
import { activeView } from '../../ir/route';
import { inspector } from '../state/highlight';
import { useTab } from '../state/tab';
import { IconButton } from '../ui/Button';
import { DataTable } from '../ui/DataTable';
import { EmptyState } from '../ui/EmptyState';
import { basics, keepHandledKeys } from './editor/basics';
import { queryCompletion } from './editor/completion';
import { clearHighlight, highlight, pollPage, privacy } from './page';

/** No property can have this name. */
const ELEMENT = '(element)';

/** Outlives the pane. */
let lastText = '';

function QueryBox({ scope, onChange }: { scope: Scope; onChange(text: string): void }): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const currentScope = useEffectEvent(() => scope);
  useEffect(() => {
    const view = new EditorView({
      parent: parent.current!,
      doc: lastText,
      extensions: [
        queryCompletion(() => currentScope()),
        Prec.high(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
        basics('Query'),
        placeholder('Row[title*="milk"] Delete'),
        EditorState.changeFilter.of(({ newDoc }) => newDoc.lines === 1),
        EditorView.clipboardInputFilter.of((text) => text.trim().replace(/\s*\n\s*/g, ' ')),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && onChange((lastText = `${state.doc}`)),
        ),
      ],
    });
    return () => view.destroy();
  }, [onChange]);
  return <div ref={parent} className="source-query-box" onKeyDown={keepHandledKeys} />;
}

export function QueryConsole({ compilation }: { compilation: Compilation }): ReactNode {
  const [text, setText] = useState(lastText);
  const [outcome, setOutcome] = useState<Evaluation | string>();
  const [isActive, setActive] = useState(false);
  const [hovered, setHovered] = useState<number>();
  const url = useTab(({ status }) => status?.url);
  const scope = useMemo((): Scope => {
    const address = URL.parse(url ?? '');
    return { compilation, view: address ? activeView(compilation.info.views, address)?.name : undefined };
  }, [compilation, url]);
  const compiled = useMemo(() => compileReading(text, scope), [text, scope]);
  const reading = typeof compiled === 'object' ? compiled : undefined;

  useEffect(() => {
    if (!reading) return;
    const polling = new AbortController();
    pollPage(async () => {
      const result = await inspector.remote.evaluate(reading, privacy()).catch(messageOf);
      if (!polling.signal.aborted) setOutcome(result);
    }, polling.signal);
    return () => polling.abort();
  }, [reading]);

  const shown = reading ? outcome : (compiled as string | undefined);
  const found = typeof shown === 'object' ? shown : undefined;
  const isHighlighted = isActive || hovered !== undefined;
  useEffect(() => {
    if (!reading || !isHighlighted) return;
    highlight(reading, hovered === undefined ? reading.text : `Match #${hovered}`, { index: hovered });
  }, [reading, isHighlighted, hovered, found]);
  useEffect(() => (reading && isHighlighted ? clearHighlight : undefined), [reading, isHighlighted]);

  const rows = useMemo(
    () =>
      found?.rows.map(({ element, isRendered, values }) => ({
        ...values,
        [ELEMENT]: isRendered ? element : `${element} hidden`,
      })),
    [found],
  );
  const reveal = (index: number | undefined): void =>
    void (reading && index !== undefined && inspector.revealMatch(reading, index, privacy()));

  return (
    <div className="pane" onFocus={() => setActive(true)} onBlur={() => setActive(false)}>
      <div className="source-query row">
        <QueryBox scope={scope} onChange={setText} />
        <IconButton
          icon={SquareMousePointer}
          label="Reveal the first match in Elements"
          disabled={!found?.matches}
          onClick={() => reveal(0)}
        />
      </div>
      <p className={`source-query-status ${typeof shown === 'string' ? 'error' : 'muted'}`} role="status">
        {found ? summarize(found) : (shown as string | undefined)}
      </p>
      {!text.trim() && (
        <EmptyState title="Try a query on this page">
          Type a component’s name to see its matches and their properties.
        </EmptyState>
      )}
      {rows && rows.length > 0 && (
        <div className="source-matches pane" onDoubleClick={() => reveal(hovered)}>
          <DataTable label="Matches" rows={rows} onRowHover={setHovered} />
        </div>
      )}
    </div>
  );
}
