import { Braces, FastForward, Square, StepForward } from 'lucide-react';
import { Fragment, useMemo, useState, type ReactNode } from 'react';
import type { RunRecord } from '../../ir/run';
import type { Envelope } from '../../ir/types';
import { openRun } from '../state/navigation';
import { cancelRun, continueRun, useRunAhead } from '../state/runs';
import { Banner } from '../ui/Banner';
import { Button, CopyButton, IconButton } from '../ui/Button';
import { textOf } from '../ui/cells';
import { count } from '../ui/count';
import { ExportButtons } from './ExportButtons';
import { Guidance } from './Guidance';
import { ObjectView, RowsTable } from './NestedData';
import { formatMs, outcomeOf, QUEUED } from './outcome';
import { Trace } from './Trace';
import './RunResult.css';

/** Laying out more text than this would stall the panel. */
const MOST_CHARACTERS = 100_000;

const CALLERS = { agent: 'an agent', panel: 'the panel', cli: 'the command line' };

export function LongText({ label, text }: { label: string; text: string }): ReactNode {
  return (
    <>
      <pre className="result-text" role="group" aria-label={label} tabIndex={0}>
        {text.slice(0, MOST_CHARACTERS) || <i className="muted">empty text</i>}
      </pre>
      {text.length > MOST_CHARACTERS && (
        <p className="muted">
          The first {count(MOST_CHARACTERS, 'character')} are shown. Copy the result for all of it.
        </p>
      )}
    </>
  );
}

function RawEnvelope({ envelope }: { envelope: Envelope }): ReactNode {
  return <LongText label="Raw JSON" text={useMemo(() => JSON.stringify(envelope, null, 2), [envelope])} />;
}

export function Returned({
  tool,
  envelope: { value, items, data, truncated },
}: {
  tool: string;
  envelope: Envelope;
}): ReactNode {
  const shortfall = truncated && ' (truncated: the page has more)';
  return (
    <>
      {value !== undefined && (
        <section className="stack">
          <h3>Value</h3>
          <LongText label="Value" text={textOf(value)} />
        </section>
      )}
      {items && (
        <section className="stack">
          <div className="row result-items">
            <h3 className="spacer">
              {count(items.length, 'item')}
              {shortfall}
            </h3>
            {items.length > 0 && (
              <ExportButtons name={tool} what="items" json={() => items} rows={() => items} />
            )}
          </div>
          {items.length > 0 && <RowsTable label="Items" path="items" rows={items} />}
        </section>
      )}
      {data && (
        <section className="stack" aria-label="Data">
          <div className="row result-items">
            <h3 className="spacer">Data{shortfall}</h3>
            <ExportButtons name={tool} what="data" json={() => data} rows={() => [data]} />
          </div>
          <ObjectView data={data} />
        </section>
      )}
    </>
  );
}

function RunControls({ run: { id, status }, paced }: Props): ReactNode {
  return (
    <>
      {status === 'paused' && !paced && (
        <>
          <Button variant="primary" icon={StepForward} autoFocus onClick={() => continueRun(id, 'step')}>
            Next step
          </Button>
          <Button icon={FastForward} onClick={() => continueRun(id, 'finish')}>
            Finish
          </Button>
        </>
      )}
      <Button icon={Square} once onClick={() => cancelRun(id)}>
        Cancel
      </Button>
    </>
  );
}

interface Props {
  run: RunRecord;
  /** In a guided walk, which takes each step itself and has its own way on to the next tool. */
  paced?: boolean;
}

export function RunResult({ run, paced }: Props): ReactNode {
  const [raw, setRaw] = useState(false);
  const { envelope } = run;
  const ahead = useRunAhead(run);
  const { label, tone, icon: Icon } = ahead ? QUEUED : outcomeOf(run);
  return (
    <section className="run-result stack" aria-label="Result">
      <div className="row wrap result-head">
        <span className={`chip ${tone}`} role="status">
          <Icon />
          {label}
        </span>
        {envelope && <span>{formatMs(run.durationMs)}</span>}
        <span className="muted spacer ellipsis">
          from {CALLERS[run.caller]}
          {run.via === 'real' && ', with real input'}
        </span>
        {envelope ? (
          <>
            <IconButton icon={Braces} label="Show raw JSON" aria-pressed={raw} onClick={() => setRaw(!raw)} />
            <CopyButton label="Copy result as JSON" text={() => JSON.stringify(envelope, null, 2)} />
          </>
        ) : (
          <RunControls run={run} paced={paced} />
        )}
      </div>
      {ahead && (
        <Banner tone="warning" actions={<Button onClick={() => openRun(ahead.id)}>Show that run</Button>}>
          It starts after <code>{ahead.tool}</code>, which is {outcomeOf(ahead).label.toLowerCase()}.
        </Banner>
      )}
      {envelope?.message && <Banner tone={envelope.ok ? 'info' : 'error'}>{textOf(envelope.message)}</Banner>}
      {!paced && !!envelope?.guidance?.length && (
        <Guidance guidance={envelope.guidance} layerId={run.layerId} />
      )}
      {/* Another run's table starts afresh, and a line that goes away under the pointer gets no mouseleave. */}
      <Fragment key={run.id}>
        {envelope &&
          (raw ? <RawEnvelope envelope={envelope} /> : <Returned tool={run.tool} envelope={envelope} />)}
        {run.trace.length > 0 && <Trace run={run} />}
      </Fragment>
    </section>
  );
}
