/**
 * With no worker to keep it, a run crosses a page load in `sessionStorage`. Browsers write that to disk,
 * so secrets stay behind, and a run that still needs one ends.
 */
import type { Checkpoint, Host, RunView } from '../engine/call';
import { MASK } from '../ir/secrets';
import { queryParams, stepParams } from '../ir/template';
import { HANDOVER_TTL_MS } from '../ir/vocabulary';
import type { Toolset } from '../webmcp/toolset';

const KEY = 'sightkick:run';

interface Stored {
  checkpoint: Checkpoint;
  /** The secret for want of which the run cannot go on. */
  lost?: string;
  expiresAt: number;
}

function withoutSecrets({ call, progress }: Checkpoint, run: RunView): Omit<Stored, 'expiresAt'> {
  const { trace, secrets } = run.record();
  const { steps, guard, returns, failOn, inputSchema } = call.tool;
  const reads = [progress.next === undefined ? guard : undefined, returns, failOn];
  const needed = [
    ...steps.slice(progress.next).flatMap(stepParams),
    ...reads.flatMap((read) => queryParams(read?.query)),
  ];
  const standIn = Object.fromEntries(secrets.map((name) => [name, MASK]));
  const properties = {
    ...inputSchema.properties,
    ...Object.fromEntries(secrets.map((name) => [name, { type: 'string' as const }])),
  };
  return {
    checkpoint: {
      call: {
        ...call,
        args: { ...(call.args as object), ...standIn },
        tool: { ...call.tool, inputSchema: { ...inputSchema, properties } },
      },
      progress: {
        ...progress,
        trace: progress.trace.map((line, at) => ({ ...line, target: trace[at]!.target, note: undefined })),
      },
    },
    lost: secrets.find((name) => needed.includes(name)),
  };
}

/** A sandboxed page has no storage, and a full one takes no more. The run then ends with its page. */
function swap(stored?: Stored): Stored | null {
  try {
    const before = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Stored | null;
    if (stored) sessionStorage.setItem(KEY, JSON.stringify(stored));
    else sessionStorage.removeItem(KEY);
    return before;
  } catch {
    return null;
  }
}

export function createHandover(): Pick<Host, 'saveCheckpoint' | 'isStillLeaving' | 'reclaim'> & {
  resumeIn(toolset: Toolset): void;
} {
  let expiresAt = 0;
  return {
    saveCheckpoint(checkpoint, run) {
      expiresAt = Date.now() + HANDOVER_TTL_MS;
      if (!checkpoint.envelope) swap({ ...withoutSecrets(checkpoint, run), expiresAt });
    },
    // A page is not told when its navigation turns out to be a download.
    isStillLeaving: async () => Date.now() < expiresAt,
    async reclaim() {
      swap();
      return true;
    },
    resumeIn(toolset) {
      const stored = swap();
      if (!stored || stored.expiresAt < Date.now()) return;
      const message = `the page loaded while "${stored.lost}" was still needed, and a secret is not kept across a load`;
      if (stored.lost) toolset.offerResult(Promise.resolve({ ok: false, message }));
      else toolset.runner.resume(stored.checkpoint);
    },
  };
}
