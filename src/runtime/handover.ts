/**
 * With no worker to keep it, a run crosses a page load in `sessionStorage`. Browsers write that to disk,
 * so secrets stay behind, and a run that still needs one ends.
 */
import { version } from '../../package.json';
import { sleep } from '../engine/activity/clock';
import type { Call, Progress } from '../engine/run/call';
import { claim, leave, mayReclaim, type Checkpoint, type Handover } from '../engine/run/handover';
import { planOf, stepsLeft } from '../engine/run/plan';
import type { Run } from '../engine/run/run';
import { withoutContents } from '../ir/file';
import { redact, redactTrace, secretValues } from '../ir/redact';
import { MASK, maskSecrets } from '../ir/secrets';
import { placeholders } from '../ir/template';

/** A site may change its runtime between two pages, and each release has its own names for a run's fields. */
const KEY = `sightkick:runs:${version}`;
const DOCUMENT_ID = String(performance.timeOrigin);

let expiresAt = 0;

/** Changes what is stored. False if the page is sandboxed or its storage is full. */
function update(change: (stored: Handover[]) => Handover[]): boolean {
  try {
    const stored = change(JSON.parse(sessionStorage.getItem(KEY) ?? '[]') as Handover[]);
    if (stored.length) sessionStorage.setItem(KEY, JSON.stringify(stored));
    else sessionStorage.removeItem(KEY);
    return true;
  } catch {
    return false;
  }
}

/** A page is not told when its navigation turns out to be a download. */
export const isStillLeaving = (): boolean => Date.now() < expiresAt;

/** A secret that the rest of the run uses. */
function neededSecret({ call, progress }: Checkpoint): string | undefined {
  const { guard, returns, failOn } = call.tool!;
  // The guard is still to be tested only while there is no next step.
  const rest = JSON.stringify([stepsLeft(call.tool, progress), progress.next ?? guard, returns, failOn]);
  const gathered = [progress.gathered, progress.paging];
  const isGathered = (name: string): boolean =>
    JSON.stringify(maskSecrets(gathered, secretValues(call.args, [name]))) !== JSON.stringify(gathered);
  return progress.secrets.find(
    (name) => progress.args?.[name] && (placeholders(rest).includes(name) || isGathered(name)),
  );
}

function withoutSecrets({ call, progress, ...rest }: Checkpoint): Checkpoint {
  const args = { ...progress.args };
  for (const name of progress.secrets) {
    const value = args[name];
    // A list keeps its length, since the plan follows from it.
    if (value) args[name] = Array.isArray(value) ? value.map(() => MASK) : MASK;
  }
  const isPublic = (at: number): boolean =>
    !placeholders(planOf(call.tool, progress.args!).moves[at]!.step.value).some((name) =>
      progress.secrets.includes(name),
    );
  const secrets = secretValues(call.args, progress.secrets);
  return {
    ...rest,
    call: { ...call, args: withoutContents(args) },
    progress: {
      ...progress,
      args,
      trace: redactTrace(progress.trace, secrets),
      unsent: progress.unsent?.filter(isPublic),
      headedFor: redact(progress.headedFor, secrets),
      sentFrom: redact(progress.sentFrom, secrets),
    },
  };
}

/** Resolves, as `Host.handOver` does, if the document is still here when the stored run has expired. */
export async function handOver(checkpoint: Checkpoint, run: Run): Promise<boolean> {
  const handover = leave(withoutSecrets(checkpoint), DOCUMENT_ID, Date.now());
  ({ expiresAt } = handover);
  const lost = neededSecret(checkpoint);
  if (lost)
    run.cancel(
      `the page is being left while "${lost}" is still needed, and a secret is not kept across a load`,
    );
  else if (!update((stored) => [...stored, handover]))
    run.cancel(
      'the page is being left, and has no sessionStorage, or too little, to carry the run and its files',
    );
  await sleep(expiresAt - Date.now());
  return update((stored) => stored.filter((one) => !mayReclaim(one, DOCUMENT_ID)));
}

/** Carries on with the runs that the last page handed over. */
export function resumeWith(resume: (call: Call, progress: Progress) => void): void {
  let claimed: Handover[] = [];
  update((stored) => ((claimed = stored.filter((one) => claim(one, DOCUMENT_ID, Date.now()))), []));
  for (const { checkpoint } of claimed) resume(checkpoint.call, checkpoint.progress);
}
