/** A run as the history keeps it. */
import { withoutContents } from '../../ir/file';
import { redactRecord } from '../../ir/redact';
import type { RunRecord } from '../../ir/run';
import { placeholders } from '../../ir/template';
import { GO_TO_VIEW } from '../../ir/vocabulary';
import { createReader } from '../query/reader';
import { secretsTypedInto } from '../query/secret-field';
import { stepsLeft } from './plan';
import type { Run, RunObserver } from './run';
import type { Timeline } from './timeline';

/** A param is secret from the moment that its field can be seen, even if its step is never reached. */
function findSecrets({ call, progress, reader: { shadowOf } }: Run): void {
  const { args, secrets } = progress;
  for (const { query, value } of stepsLeft(call.tool, progress)) {
    if (!query || placeholders(value).every((name) => secrets.includes(name))) continue;
    try {
      const reader = createReader({ document, shadows: { open: shadowOf } });
      for (const field of reader.find(query, args)) {
        const names = secretsTypedInto(field, value, call.tool!, reader.labelsOf(field));
        secrets.push(...names.filter((name) => !secrets.includes(name)));
      }
    } catch {
      // The step reports a bad selector when it runs.
    }
  }
}

/** For a run whose trace is a `Timeline`. */
export const recording: RunObserver = {
  endingEarly: findSecrets,
  changed({ status, trace }) {
    const timeline = trace as Timeline;
    if (status === 'ended') timeline.totalMs = timeline.elapsedMs();
  },
};

export function recordOf(run: Run, envelope = run.envelope): RunRecord {
  if (run.status !== 'ended') findSecrets(run);
  const { call, progress, trace, status } = run;
  const { id, tool, layerId, caller, input } = call;
  const record: RunRecord = {
    ...{ id, layerId, caller, status, envelope },
    tool: tool?.name ?? GO_TO_VIEW,
    via: input === 'real' ? 'real' : 'webmcp',
    args: typeof call.args === 'object' ? withoutContents({ ...call.args }) : {},
    secrets: [],
    startedAt: progress.startedAt,
    durationMs: (trace as Timeline).elapsedMs(),
    trace: progress.trace,
  };
  return redactRecord(record, progress.secrets);
}
