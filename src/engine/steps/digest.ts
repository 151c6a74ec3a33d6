import { STEP_TRAITS } from '../../ir/steps';
import { describeFailure } from '../activity/failures';
import { Failure } from '../outcomes';
import type { StepContext } from './context';

/**
 * Comes before an action: lets the page finish its load, or its answer to the last action. `aimsAtOld` says
 * whether the target was there before that action, and so may be about to change.
 */
export async function digest(context: StepContext, aimsAtOld: () => boolean = () => true): Promise<void> {
  const { step, pace, journal, timeoutMs } = context;
  const { lastAction } = journal;
  const isSettled = await pace.settled('act-on-new', timeoutMs);
  // Typing moves labels and shows hints, and what it sets off that matters has been waited for.
  const isUnexplained = lastAction && !lastAction.evidence && STEP_TRAITS[lastAction.step.op].commits;
  // A timer may be about to save, or to redirect and so undo a navigation.
  const isAtRisk = isUnexplained || STEP_TRAITS[step.op].leaves;
  if (isSettled && isAtRisk && pace.activity.pending('act-on-old') && aimsAtOld())
    await pace.settled('act-on-old', timeoutMs);
  journal.noteDigested();
  if (!STEP_TRAITS[step.op].leaves && !journal.isAskedToSignIn()) journal.throwIfErrorPage();
  if (!lastAction || lastAction.evidence) return;

  // No wait has vouched for the last action. A position means nothing in a list that has not been updated.
  const failure = pace.activity.failureSince(lastAction.firstTurn);
  const isPositional = step.query?.index !== undefined;
  if (failure && (isPositional || (failure.isWrite && isAtRisk))) throw new Failure(describeFailure(failure));
  if (isPositional) await pace.untilSettled('vague', timeoutMs);
}

/** What to add to the failure of a step that ran out of time. */
export function explainDelay({ pace: { activity }, journal }: Pick<StepContext, 'pace' | 'journal'>): string {
  if (journal.errorStatus) return `, in a page that came with status ${journal.errorStatus}`;
  const failure = journal.lastAction
    ? activity.failureSince(journal.lastAction.firstTurn)
    : activity.latestFailure();
  if (failure) return `, after ${describeFailure(failure)}`;
  const work = activity.pending('guard');
  return work?.url ? `, with ${work.label} unanswered` : '';
}
