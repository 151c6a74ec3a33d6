import { ArrowRight, ChevronLeft, ChevronRight, Flag } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Journey } from '../../compiler/types';
import { focusForm } from '../form/ToolForm';
import { Returned, RunResult } from '../result/RunResult';
import { runTool, useRun } from '../state/runs';
import { AbsenceNote } from '../tools/AbsenceNote';
import { findTool } from '../tools/entries';
import { EntryForm } from '../tools/EntryForm';
import { useTools } from '../tools/use-tools';
import { Button, IconButton } from '../ui/Button';
import { Description } from '../ui/Description';
import { Segmented } from '../ui/Segmented';
import { Toolbar } from '../ui/Toolbar';
import { STEADY_PACE_MS, usePacing } from './use-pacing';

/** How long each target is shown before it is touched, in milliseconds. */
const PACES = [
  { value: 1800, label: 'Slow' },
  { value: STEADY_PACE_MS, label: 'Steady' },
  { value: 250, label: 'Brisk' },
];

interface Props {
  layerId: string;
  journey: Journey;
  at: number;
  onMove(at: number): void;
  onEnd(): void;
}

export function Walk({ layerId, journey: { steps }, at, onMove, onEnd }: Props): ReactNode {
  const { tool, reason } = steps[at]!;
  const next = steps[at + 1];
  const entry = findTool(useTools(), { name: tool, layerId });
  const [paceMs, setPaceMs] = useState(PACES[1]!.value);
  const [runIds, setRunIds] = useState<Record<number, string>>({});
  const run = useRun(runIds[at]);
  // Its result often holds what this tool's form asks for.
  const previous = useRun(runIds[at - 1]);
  usePacing(run, paceMs);
  const busy = run !== undefined && run.status !== 'ended';
  const done = run?.envelope?.ok === true;

  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    focusForm(body.current);
    body.current!.scrollTo({ top: 0 });
  }, [at]);

  return (
    <section className="pane walk" aria-label="Guided walk">
      <Toolbar>
        <IconButton
          icon={ChevronLeft}
          label="Previous tool"
          disabled={busy || at === 0}
          onClick={() => onMove(at - 1)}
        />
        <span role="status" aria-label="Progress">
          {at + 1} of {steps.length}
        </span>
        <IconButton
          icon={ChevronRight}
          label="Skip this tool"
          disabled={busy || !next}
          onClick={() => onMove(at + 1)}
        />
        <span className="spacer" />
        <Segmented label="Pace" value={paceMs} options={PACES} onChange={setPaceMs} />
      </Toolbar>
      <div ref={body} className="scroll padded stack">
        <div>
          <h2 className="mono prose">{tool}</h2>
          <p className="walk-reason prose">
            <Description text={reason ?? entry?.description ?? ''} />
          </p>
        </div>
        {entry?.absence && !run && <AbsenceNote entry={entry} absence={entry.absence} />}
        {entry && !busy && !done && (
          <EntryForm
            entry={entry}
            disabled={entry.absence !== undefined}
            onRun={(args) =>
              setRunIds({ ...runIds, [at]: runTool({ tool, layerId, args, stepThrough: true }) })
            }
          />
        )}
        {done && (
          <div className="row wrap">
            <Button
              variant="primary"
              icon={next ? ArrowRight : Flag}
              once
              autoFocus
              onClick={next ? () => onMove(at + 1) : onEnd}
            >
              {next ? `Next: ${next.tool}` : 'Finish the walk'}
            </Button>
            <span className="muted spacer">{next?.reason}</span>
            <Button variant="quiet" onClick={() => setRunIds({ ...runIds, [at]: '' })}>
              Run it again
            </Button>
          </div>
        )}
        {run ? (
          <RunResult run={run} paced />
        ) : (
          previous?.envelope &&
          (previous.envelope.items ?? previous.envelope.data ?? previous.envelope.value) !== undefined && (
            <section className="run-result stack walk-previous" aria-label="Previous result">
              <p className="muted">
                From <code>{previous.tool}</code>
              </p>
              <Returned tool={previous.tool} envelope={previous.envelope} />
            </section>
          )
        )}
      </div>
    </section>
  );
}
