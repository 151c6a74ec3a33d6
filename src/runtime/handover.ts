/**
 * With no worker to keep it, a run crosses a page load in `sessionStorage`. Browsers write that to disk,
 * so secrets stay behind, and a run that still needs one ends.
 */
import type { Call, Progress } from '../engine/run/call';
import type { Run } from '../engine/run/run';
import { sleep } from '../engine/activity/clock';
import { MASK } from '../ir/secrets';
import { placeholders } from '../ir/template';
import { HANDOVER_TTL_MS } from '../ir/vocabulary';

const KEY = 'sightkick:run';

type Stored = [Call, Progress, expiresAt: number];

let expiresAt = 0;

/** Returns what was stored before, or `undefined` if the page is sandboxed or its storage is full. */
function swap(stored?: Stored): Stored | null | undefined {
  try {
    const before = JSON.parse(sessionStorage.getItem(KEY)!) as Stored | null;
    sessionStorage.removeItem(KEY);
    if (stored) sessionStorage.setItem(KEY, JSON.stringify(stored));
    return before;
  } catch {
    return undefined;
  }
}

/** A page is not told when its navigation turns out to be a download. */
export const isStillLeaving = (): boolean => Date.now() < expiresAt;

/** Resolves, as `Host.handOver` does, if the document is still here when the stored run has expired. */
export async function handOver(run: Run, progress: Progress, isFinished: boolean): Promise<boolean> {
  const { call, trace } = run;
  const { steps, guard, returns, failOn } = call.tool;
  const args = { ...progress.args };
  // The guard is still to be tested only while there is no next step.
  const rest = JSON.stringify([steps.slice(progress.next), progress.next ?? guard, returns, failOn]);
  const lost = placeholders(rest).find((name) => args[name] && progress.secrets.includes(name));
  for (const name of progress.secrets) if (args[name]) args[name] = MASK;
  expiresAt = Date.now() + HANDOVER_TTL_MS;
  const stored: Stored = [
    { ...call, args },
    { ...progress, args, trace: trace.masked(progress.trace) },
    expiresAt,
  ];
  if (lost)
    run.cancel(
      `the page is being left while "${lost}" is still needed, and a secret is not kept across a load`,
    );
  else if (!isFinished && swap(stored) === undefined)
    run.cancel('the page is being left, and has no sessionStorage to carry the run');
  await sleep(HANDOVER_TTL_MS);
  return true;
}

/** Carries on with the run that the last page handed over, if there is one. */
export function resumeWith(resume: (call: Call, progress: Progress) => void): void {
  const stored = swap();
  if (stored && Date.now() < stored[2]) resume(stored[0], stored[1]);
}
