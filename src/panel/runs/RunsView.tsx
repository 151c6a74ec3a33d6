import { Ban, Bot, History, PanelBottom, SquareTerminal } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Caller, RunRecord } from '../../ir/run';
import { SaveAsTestButton } from '../plans/SaveAsTestButton';
import { ExportButtons } from '../result/ExportButtons';
import { formatMs, OutcomeIcon, outcomeOf } from '../result/outcome';
import { openRun, useNavigation } from '../state/navigation';
import { attempt } from '../state/notices';
import { clearRuns, useRuns } from '../state/runs';
import { IconButton } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { ListBox } from '../ui/ListBox';
import { Split } from '../ui/Split';
import { SearchBox, Toolbar } from '../ui/Toolbar';
import { useMarks } from '../ui/use-marks';
import { argumentSummary, filterRuns, runRow, startTime, type RunFilter } from './history';
import { RunDetail } from './RunDetail';
import './RunsView.css';

const EXPORT_VERSION = 1;

const CALLERS = {
  agent: { label: 'Agent', icon: Bot },
  panel: { label: 'Panel', icon: PanelBottom },
  cli: { label: 'Command line', icon: SquareTerminal },
};

function renderRun(run: RunRecord): ReactNode {
  const { label, icon: CallerIcon } = CALLERS[run.caller];
  return (
    <>
      <OutcomeIcon outcome={outcomeOf(run)} />
      <span className="mono ellipsis">{run.tool}</span>
      <span className="muted ellipsis spacer">{argumentSummary(run).slice(0, 200)}</span>
      <CallerIcon className="muted" role="img" aria-label={label}>
        <title>{label}</title>
      </CallerIcon>
      <span className="run-figure">{run.envelope && formatMs(run.durationMs)}</span>
      <span className="run-figure">{startTime(run)}</span>
    </>
  );
}

export default function RunsView(): ReactNode {
  const runs = useRuns((state) => state.runs);
  const runId = useNavigation((state) => state.runId);
  const [filter, setFilter] = useState<RunFilter>({ text: '', failedOnly: false });
  const shown = useMemo(() => filterRuns(runs, filter), [runs, filter]);
  const selected = shown.find(({ id }) => id === runId) ?? shown[0];
  const { marked, mark } = useMarks(
    shown.map(({ id }) => id),
    selected?.id,
  );

  if (!runs.length) {
    return (
      <EmptyState icon={History} title="No runs in this tab yet">
        Calls from this panel, from agents and from the command line appear here, each with its steps.
      </EmptyState>
    );
  }
  return (
    <>
      <Toolbar>
        <IconButton icon={Ban} label="Clear the history" onClick={() => attempt(clearRuns())} />
        <span className="divider" />
        <SearchBox
          label="Filter runs"
          value={filter.text}
          onChange={(text) => setFilter({ ...filter, text })}
        />
        <select
          aria-label="Caller"
          value={filter.caller ?? ''}
          onChange={({ target }) =>
            setFilter({ ...filter, caller: (target.value || undefined) as Caller | undefined })
          }
        >
          <option value="">All callers</option>
          {Object.entries(CALLERS).map(([caller, { label }]) => (
            <option key={caller} value={caller}>
              {label}
            </option>
          ))}
        </select>
        <label className="row">
          <input
            type="checkbox"
            checked={filter.failedOnly}
            onChange={({ target }) => setFilter({ ...filter, failedOnly: target.checked })}
          />
          Failed only
        </label>
        <span className="spacer" />
        <SaveAsTestButton
          variant="quiet"
          title="Make a plan of the selected runs. Shift-click or Ctrl-click selects several"
          runIds={marked.toReversed()}
        />
        <ExportButtons
          name="sightkick-runs"
          what="runs"
          disabled={!shown.length}
          json={() => ({ version: EXPORT_VERSION, runs: shown.toReversed() })}
          rows={() => shown.toReversed().map(runRow)}
        />
      </Toolbar>
      {selected ? (
        <Split
          id="runs"
          size="38%"
          stackBelow={720}
          first={
            <ListBox
              label="Runs"
              items={shown}
              keyOf={({ id }) => id}
              selected={selected.id}
              marked={marked}
              onSelect={({ id }, keys) => openRun(mark(id, keys))}
              render={renderRun}
            />
          }
          second={<RunDetail run={selected} />}
        />
      ) : (
        <EmptyState title="No run matches the filter" />
      )}
    </>
  );
}
