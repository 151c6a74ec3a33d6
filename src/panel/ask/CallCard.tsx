import { Ban, ChevronRight, ExternalLink, Signpost, Split } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { RunRecord } from '../../ir/run';
import { opName } from '../../ir/steps';
import type { Envelope } from '../../ir/types';
import { STEADY_PACE_MS, usePacing } from '../journeys/use-pacing';
import { formatMs, OutcomeIcon, outcomeOf, QUEUED, STEP_OUTCOMES, type Outcome } from '../result/outcome';
import { LongText, Returned } from '../result/RunResult';
import { openRun } from '../state/navigation';
import { useRun, useRunAhead } from '../state/runs';
import { IconButton } from '../ui/Button';
import { count } from '../ui/count';
import type { CallEntry } from './loop/transcript';

const NOT_RUN: Outcome = { label: 'Not run', tone: 'warning', icon: Ban };

/** More than a line can show. */
const MOST_IN_A_LINE = 300;

export function Advice({ advice }: Pick<CallEntry, 'advice'>): ReactNode {
  if (!advice) return null;
  const { tools, isTaken, isWithheld } = advice;
  const title = `${isWithheld ? 'Withheld from the model' : 'Suggested'}: ${tools.join(', ')}`;
  return (
    <span className={`chip ${isTaken ? (isWithheld ? '' : 'accent') : 'warning'}`} title={title}>
      {isTaken ? <Signpost /> : <Split />}
      {isTaken ? (isWithheld ? 'Found unaided' : 'Took the suggestion') : 'Went its own way'}
    </span>
  );
}

const inOneLine = (fields: object): string =>
  Object.entries(fields)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(', ')
    .slice(0, MOST_IN_A_LINE);

function gistOf({ ok, skipped, message, value, items, data }: Envelope): string {
  if (!ok) return message ?? value?.slice(0, MOST_IN_A_LINE) ?? 'Failed';
  if (skipped) return message ?? 'Skipped';
  if (items) return count(items.length, 'item');
  return data ? inOneLine(data) : (value?.slice(0, MOST_IN_A_LINE) ?? 'Done');
}

function Underway({ run }: { run: RunRecord }): ReactNode {
  usePacing(run, STEADY_PACE_MS);
  const ahead = useRunAhead(run);
  const line = run.trace.at(-1);
  if (ahead) return `${QUEUED.label} behind ${ahead.tool}, which is ${outcomeOf(ahead).label.toLowerCase()}`;
  const isOnAStep = line && (run.status === 'running' || run.status === 'paused');
  return isOnAStep ? `${opName(line.op)} ${line.target}` : outcomeOf(run).label;
}

function Details({ entry, args }: { entry: CallEntry; args: object }): ReactNode {
  const { name, advice, envelope, sent, withholdsGuidance } = entry;
  return (
    <div className="stack run-result ask-call-details">
      {advice && !advice.isTaken && (
        <p className="muted">
          The layer suggested <code>{advice.tools.join(', ')}</code>.
        </p>
      )}
      {Object.keys(args).length > 0 && (
        <section className="stack">
          <h3>Arguments</h3>
          <LongText label="Arguments" text={JSON.stringify(args, null, 2)} />
        </section>
      )}
      {envelope && <Returned tool={name} envelope={envelope} />}
      {sent && (
        <section className="stack">
          <h3>What the model gets{withholdsGuidance && envelope?.guidance && ', without the guidance'}</h3>
          <LongText label="What the model gets" text={sent.text} />
        </section>
      )}
    </div>
  );
}

interface Props {
  entry: CallEntry;
  onPoint(runId: string | undefined): void;
  onOpen(): void;
}

export const CallCard = memo(function CallCard({ entry, onPoint, onOpen }: Props): ReactNode {
  const { id, name, state, reason, envelope, sent } = entry;
  const [isOpen, setOpen] = useState(false);
  const run = useRun(id);
  // The run may have found that one of them is a secret.
  const args = run?.secrets.length ? run.args : entry.args;
  const outcome =
    state === 'not-run'
      ? NOT_RUN
      : envelope
        ? outcomeOf({ status: 'ended', envelope })
        : STEP_OUTCOMES.running;

  return (
    <section
      className="ask-call"
      aria-label={`Call of ${name}`}
      onPointerMove={() => onPoint(id)}
      onPointerLeave={() => onPoint(undefined)}
    >
      <div className="row">
        <button
          type="button"
          className="row spacer ask-call-head"
          aria-expanded={isOpen}
          onClick={() => {
            onOpen();
            setOpen(!isOpen);
          }}
        >
          <ChevronRight className="muted" />
          <OutcomeIcon outcome={outcome} />
          <b className="mono ellipsis">{name}</b>
          <span className="mono muted ellipsis spacer">{inOneLine(args)}</span>
        </button>
        {run?.envelope && <span className="muted ask-call-time">{formatMs(run.durationMs)}</span>}
        {run && <IconButton icon={ExternalLink} label="Show its run" onClick={() => openRun(id)} />}
      </div>
      <div className="row wrap ask-call-foot">
        <span className={`spacer ask-gist ${outcome.tone}`}>
          {reason ? `Not run. ${reason}` : envelope ? gistOf(envelope) : run && <Underway run={run} />}
        </span>
        {sent?.cut && (
          <span className="chip warning" title={sent.cut}>
            Cut for the model
          </span>
        )}
        <Advice advice={entry.advice} />
      </div>
      {isOpen && <Details entry={entry} args={args} />}
    </section>
  );
});
