import { FileCode, Footprints, SquareTerminal } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { create } from 'zustand';
import type { RunRecord, Via } from '../../ir/run';
import type { Arguments } from '../form/fields';
import { focusForm } from '../form/ToolForm';
import { RunResult } from '../result/RunResult';
import { useLibrary } from '../state/library';
import { useNavigation } from '../state/navigation';
import { attempt } from '../state/notices';
import { runTool, useIsHeld, useRuns } from '../state/runs';
import { Button, CopyButton, IconButton } from '../ui/Button';
import { Description } from '../ui/Description';
import { AbsenceNote } from './AbsenceNote';
import { callCommand } from './command';
import type { ToolEntry } from './entries';
import { EntryForm, useSecrets } from './EntryForm';
import { openDefinition, useHasSource } from './open-definition';

const useVia = create<{ via: Via }>(() => ({ via: 'webmcp' }));

/** The run that holds up the others, else the latest. */
function useShownRun({ name, layerId, frame }: ToolEntry): RunRecord | undefined {
  return useRuns(({ runs }) => {
    // A call that could not start names no layer.
    const own = runs.filter(
      (run) =>
        run.tool === name &&
        run.frame === frame &&
        (run.layerId === layerId || (run.layerId === undefined && !run.envelope?.ok)),
    );
    return own.find(({ status }) => status !== 'ended') ?? own.at(-1);
  });
}

function Heading({ entry: { name, layerId, tool, readOnly, description } }: { entry: ToolEntry }): ReactNode {
  const hasSource = useHasSource(layerId);
  const otherLayer = useLibrary(({ layers, currentId }) =>
    layerId === currentId ? undefined : layers[layerId ?? ''],
  );
  return (
    <div className="tool-heading">
      <div className="row wrap">
        <h2 className="mono prose">{name}</h2>
        {tool?.ensureView && (
          <span className="chip" title={`Offered on ${tool.ensureView.route}`}>
            {tool.ensureView.view}
          </span>
        )}
        {otherLayer && <span className="chip">from {otherLayer.name}</span>}
        {readOnly && <span className="chip">read-only</span>}
        {tool?.effect === 'destructive' && <span className="chip">destructive</span>}
        <span className="spacer" />
        {hasSource && (
          <IconButton
            icon={FileCode}
            label="Open the tool in Source"
            onClick={() => attempt(openDefinition(layerId!, name))}
          />
        )}
      </div>
      {description && (
        <p className="prose muted">
          <Description text={description} />
        </p>
      )}
    </div>
  );
}

function CallForm({ entry, onRun }: { entry: ToolEntry; onRun(): void }): ReactNode {
  const { name, layerId, frame, tool, absence } = entry;
  const via = useVia((state) => (tool ? (tool.input ?? state.via) : 'webmcp'));
  const secrets = useSecrets(entry);
  const isHeld = useIsHeld(entry);
  // Real input takes a tool to its view first.
  const disabled = absence !== undefined && !(via === 'real' && absence.reason === 'route');

  function run(args: Arguments | undefined, stepThrough?: boolean): void {
    if (!args) return;
    runTool({ tool: name, layerId, frame, args, secrets: secrets.marked, via, stepThrough });
    onRun();
  }

  return (
    <EntryForm entry={entry} disabled={disabled} onRun={run}>
      {({ read, check }) => (
        <>
          {!!tool?.steps.length && (
            <Button
              icon={Footprints}
              once
              disabled={disabled}
              aria-disabled={isHeld}
              title="Pause before each step, with its target shown in the page"
              onClick={() => run(check(), true)}
            >
              Step through
            </Button>
          )}
          <span className="spacer" />
          {tool && (
            <select
              className="via"
              aria-label="Run with"
              title="WebMCP calls the tool as an agent does. Real input sends trusted events through the debugger."
              value={via}
              disabled={Boolean(tool.input)}
              onChange={({ target }) => useVia.setState({ via: target.value as Via })}
            >
              <option value="webmcp">WebMCP</option>
              <option value="real">Real input</option>
            </select>
          )}
          <CopyButton
            icon={SquareTerminal}
            label="Copy as a command"
            text={() => {
              const args = read();
              return args && callCommand(name, args, via, secrets);
            }}
          />
        </>
      )}
    </EntryForm>
  );
}

export function ToolDetail({ entry, onUse }: { entry: ToolEntry; onUse(): void }): ReactNode {
  const call = useRef<HTMLDivElement>(null);
  const answer = useRef<HTMLDivElement>(null);
  const run = useShownRun(entry);
  const request = useNavigation(({ toolRequest }) => toolRequest);
  useEffect(() => {
    if (request?.focus && request.name === entry.name) focusForm(call.current);
  }, [request, entry.name]);

  // In one column the result is under the form, where it may be out of sight.
  const awaited = useRef(false);
  useEffect(() => {
    if (!awaited.current || !run) return;
    answer.current!.scrollIntoView({ block: 'nearest' });
    awaited.current = run.status !== 'ended';
  }, [run]);

  return (
    <section className="tool-detail pane" aria-label="Tool" onInput={onUse}>
      <div className="tool-columns scroll">
        <div ref={call} className="tool-call stack padded">
          <Heading entry={entry} />
          {entry.absence && <AbsenceNote entry={entry} absence={entry.absence} />}
          {entry.absence?.reason !== 'compile' && (
            <CallForm
              entry={entry}
              onRun={() => {
                awaited.current = true;
                onUse();
              }}
            />
          )}
        </div>
        <div ref={answer} className="tool-answer padded">
          {run ? (
            <RunResult run={run} />
          ) : (
            <p className="tool-hint muted">
              {entry.absence ? (
                'No run yet.'
              ) : (
                <span>
                  Run it with <kbd>{navigator.platform.startsWith('Mac') ? '⌘' : 'Ctrl'}</kbd>{' '}
                  <kbd>Enter</kbd> to see its result here.
                </span>
              )}
            </p>
          )}
        </div>
      </div>
    </section>
  );
}
