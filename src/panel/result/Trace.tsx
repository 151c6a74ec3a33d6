import { FileCode, Hourglass, SquareDashedMousePointer } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { QuerySite } from '../../compiler/types';
import type { RunRecord, StepTrace } from '../../ir/run';
import { opName } from '../../ir/steps';
import { inspector, usePointAt } from '../state/highlight';
import { attempt, notify } from '../state/notices';
import { useCurrentSource } from '../state/source';
import { openDefinition, useHasSource } from '../tools/open-definition';
import { IconButton } from '../ui/Button';
import { count } from '../ui/count';
import { formatMs, OutcomeIcon, STEP_OUTCOMES } from './outcome';
import './Trace.css';

async function reveal(runId: string, line: number): Promise<void> {
  if (!(await inspector.revealRunTarget(runId, line)))
    notify('That element is no longer in the page.', 'info');
}

/** The IR knows a guard's or a read's query only by its selectors; the source has their components' names. */
function withNames({ op, target }: StepTrace, sites: QuerySite[]): string {
  const components = sites.find(({ role }) => role === op)?.components ?? [];
  return components.reduce((text, { name, locators }) => text.replace(locators[0]!, () => name), target);
}

function Bar({
  step: { startMs, durationMs, waitMs },
  totalMs,
}: {
  step: StepTrace;
  totalMs: number;
}): ReactNode {
  const share = (ms: number, whole: number): string => `${(100 * ms) / (whole || 1)}%`;
  return (
    <div className="trace-track">
      <div style={{ marginLeft: share(startMs, totalMs), width: share(durationMs, totalMs) }}>
        <div style={{ width: share(waitMs, durationMs) }} />
      </div>
    </div>
  );
}

export function Trace({ run }: { run: RunRecord }): ReactNode {
  const { layerId } = run;
  const hasSource = useHasSource(layerId);
  const source = useCurrentSource();
  const sites =
    source && source.id === layerId
      ? source.compilation.index().queries.filter(({ tool }) => tool === run.tool)
      : [];
  const totalMs = Math.max(...run.trace.map(({ startMs, durationMs }) => startMs + durationMs));
  const [pointed, setPointed] = useState<number>();
  usePointAt(run, pointed);

  return (
    <section className="stack trace">
      <h3>Steps</h3>
      <ol aria-label="Steps" onMouseLeave={() => setPointed(undefined)} onBlur={() => setPointed(undefined)}>
        {run.trace.map((step, line) => {
          const point = (): void => setPointed(line);
          const timed = step.outcome === 'done' || step.outcome === 'failed';
          const waits = step.waitedFor?.length && `waited for ${step.waitedFor.join('; ')}`;
          const note = [step.note, waits].filter(Boolean).join(' · ');
          return (
            <li key={line} data-outcome={step.outcome} onMouseEnter={point} onFocus={point}>
              <OutcomeIcon outcome={STEP_OUTCOMES[step.outcome]} />
              <code className="trace-op">{opName(step.op)}</code>
              <code className="ellipsis" title={step.target}>
                {withNames(step, sites)}
              </code>
              <span className="trace-figure">
                {step.matches !== undefined && count(step.matches, 'match', 'matches')}
              </span>
              <div className="trace-time">{timed && <Bar step={step} totalMs={totalMs} />}</div>
              <span className="trace-figure">{timed && formatMs(step.durationMs)}</span>
              <span className="trace-figure trace-wait">
                {step.waitMs >= 1 && (
                  <span title="Spent waiting for the page">
                    <Hourglass role="img" aria-label="waited" />
                    {formatMs(step.waitMs)}
                  </span>
                )}
              </span>
              <span className="trace-actions">
                {!!step.matches && (
                  <IconButton
                    icon={SquareDashedMousePointer}
                    label="Reveal in Elements"
                    onClick={() => attempt(reveal(run.id, line))}
                  />
                )}
                {hasSource && (
                  <IconButton
                    icon={FileCode}
                    label="Open in Source"
                    onClick={() => attempt(openDefinition(layerId!, run.tool, step))}
                  />
                )}
              </span>
              {note && (
                <span className="trace-note muted prose" title={note}>
                  {note}
                </span>
              )}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
