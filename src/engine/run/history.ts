/** A run as the history keeps it. */
import type { RunRecord } from '../../ir/run';
import { MASK } from '../../ir/secrets';
import { placeholders } from '../../ir/template';
import { GO_TO_VIEW } from '../../ir/vocabulary';
import { createReader } from '../query/reader';
import { isSecretField } from '../query/secret-field';
import type { Run } from './run';

/** A param is secret from the moment that its field can be seen, even if its step is never reached. */
export function findSecrets({ call, progress, reader: { shadowOf } }: Run): void {
  const { next, args, secrets } = progress;
  for (const { query, value } of call.tool?.steps.slice(next) ?? []) {
    const names = placeholders(value).filter((name) => !secrets.includes(name));
    if (!names.length || !query) continue;
    try {
      const reader = createReader({ document, shadows: { open: shadowOf } });
      const isSecret = (field: Element): boolean => isSecretField(field, reader.labelsOf(field));
      if (reader.find(query, args).some(isSecret)) secrets.push(...names);
    } catch {
      // The step reports a bad selector when it runs.
    }
  }
}

export function recordOf(run: Run): RunRecord {
  if (run.status !== 'ended') findSecrets(run);
  const { call, progress, trace, envelope, status } = run;
  const { id, tool, layerId, caller, input } = call;
  const args: Record<string, unknown> = typeof call.args === 'object' ? { ...call.args } : {};
  const secrets = [...new Set(progress.secrets)].filter((name) => args[name] != null);
  return {
    ...{ id, layerId, caller, secrets, status },
    tool: tool?.name ?? GO_TO_VIEW,
    via: input === 'real' ? 'real' : 'webmcp',
    args: { ...run.mask(args), ...Object.fromEntries(secrets.map((name) => [name, MASK])) },
    startedAt: progress.startedAt,
    durationMs: run.durationMs ?? trace.elapsedMs(),
    trace: progress.trace.map(({ target, note, waitedFor, ...line }) => ({
      ...line,
      ...run.mask({ target, note, waitedFor }),
    })),
    envelope: envelope && { ...envelope, ...run.mask({ value: envelope.value, items: envelope.items }) },
  };
}
