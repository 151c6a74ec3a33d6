/** The `wait_for` step. */
import { isAction } from '../../ir/steps';
import type { Step, StepOf } from '../../ir/types';
import { describeFailure } from '../activity/failures';
import { busyWith } from '../activity/pace';
import type { Work } from '../activity/work';
import { isRendered, renderedAmong } from '../dom';
import { Blocked, Failure } from '../outcomes';
import { anyRowOf } from '../query/virtual';
import type { StepContext } from './context';
import { explainDelay } from './digest';
import { compare, type Evidence } from './evidence';
import { claimsSuccess, newAlarms, noticesBeside, throwIfRefused } from './refusal';
import { isAt } from './view';

type Context = StepContext<StepOf<'waitFor'>>;

export const firstShown = (found: Element[], { state }: Step): Element | undefined =>
  state === 'attached' ? found[0] : found.find(isRendered);

/** Returns the function that looks at the page, and says how new its match is. */
function lookerFor(context: Context): () => Evidence | Blocked {
  const { step, args, reader, journal, views } = context;
  const { query, route, state, target } = step;
  const { lastAction } = journal;
  if (!query) {
    return () => {
      const outcome = isAt(route!, views);
      return outcome === true ? (lastAction?.address === location.href ? 'old' : 'new') : outcome;
    };
  }
  let before = lastAction?.sightings.get(query);
  let wasSeen = before !== undefined;
  return () => {
    const found = reader.find(query, args);
    const shown = firstShown(found, step);
    context.aim(found, shown);
    wasSeen ||= shown !== undefined;
    const miss = (): string => reader.explainMiss(query, args, target);
    if (state === 'gone' && !wasSeen && reader.doubt()) return new Blocked(miss);
    // A spinner that has yet to show is not one that has gone.
    if (state === 'gone')
      return shown ? new Blocked(() => 'still there') : wasSeen || !lastAction ? 'new' : 'old';
    if (shown) return compare(before, found);
    before = undefined;
    return new Blocked(() => (found.length ? 'hidden' : miss()));
  };
}

/** An old match does not vouch for an action that the page has answered with something else. */
function throwIfAnsweredOtherwise({ step: { query }, args, reader, pace, journal }: Context): void {
  const { alarms, turn } = journal.lastAction!;
  if (!alarms || !query) return;
  const found = renderedAmong(reader.find(query, args));
  const notices =
    found[0] && pace.activity.hasWritten(turn)
      ? noticesBeside(found[0], reader.find(anyRowOf(query)), pace.watcher.isFresh)
      : [];
  throwIfRefused([...newAlarms(reader, alarms), ...notices], found);
}

/** Many pages say "Saved" whatever the server answered. That is no report of a failure, unless another write worked. */
const isFalseSuccess = ({ step, args, reader, pace, journal }: Context): boolean =>
  !pace.activity.hasSaved(journal.lastAction!.firstTurn) &&
  renderedAmong(reader.find(step.query!, args)).some(claimsSuccess);

/** Only a match that came after a failure can be the page's report of it, which the author may be waiting for. */
function judge(context: Context, evidence: Evidence, cameAfterFailure: boolean): void {
  const { step, pace, journal } = context;
  const showsSomething = step.query !== undefined && step.state !== 'gone';
  if (!showsSomething || journal.wasShownBefore) journal.throwIfErrorPage();
  if (step.state !== 'gone') journal.errorStatus = journal.headedFor = undefined;
  const { lastAction } = journal;
  if (!lastAction) return;
  journal.throwIfStale(evidence);
  const failure = pace.activity.failureSince(lastAction.firstTurn);
  if (failure?.isWrite && (!showsSomething || !cameAfterFailure || isFalseSuccess(context)))
    throw new Failure(describeFailure(failure));
  if (evidence === 'old' && !lastAction.evidence) throwIfAnsweredOtherwise(context);
  lastAction.evidence = evidence;
  journal.noteDigested();
  if (evidence !== 'old') journal.filled.noteAnswered();
}

export async function waitFor(context: Context): Promise<void> {
  const { step, later, readsList, pace, journal, timeoutMs } = context;
  const { activity } = pace;
  const { lastAction } = journal;
  const look = lookerFor(context);
  // Of several waits in a row, the first may be for something that passes, such as a spinner.
  const isPassing = later[0] !== undefined && !isAction(later[0]);
  /** What was so when the present match was first seen. */
  let first: { cameAfterFailure: boolean; isConfirmed: boolean } | undefined;

  function whileUnmet(blocked: Blocked): Blocked {
    first = journal.isWaitMet = undefined;
    const work = activity.pending('act-on-new');
    if (work) return new Blocked(blocked.reason, work.label);
    journal.noteDigested();
    journal.throwIfErrorPage();
    // The page may be waiting for the last field to lose the focus.
    journal.filled.commit();
    return blocked;
  }

  function noteFirstSight(evidence: Evidence): void {
    if (first || evidence === 'old' || !lastAction) return;
    const cameAfterFailure = activity.failureSince(lastAction.firstTurn) !== undefined;
    const isAppearance = evidence === 'new' && step.query !== undefined && step.state !== 'gone';
    first = { cameAfterFailure, isConfirmed: isAppearance && activity.isConfirmed(lastAction.turn) };
    journal.isWaitMet = isAppearance && !activity.isWriting(lastAction.firstTurn);
  }

  /** Out of time, fresh evidence is enough, unless it came ahead of a write that may yet be refused. */
  const outweighs = (evidence: Evidence, { isWrite, turn }: Work): boolean =>
    (evidence === 'new' || evidence === 'changed') &&
    (!isWrite || !lastAction || turn < lastAction.firstTurn || first!.isConfirmed);

  function attempt(isLastLook: boolean): true | Blocked {
    const seen = look();
    // A toast that the server's answer brought up may be gone before the requests that follow it have ended.
    const evidence = seen instanceof Blocked && first?.isConfirmed ? 'new' : seen;
    if (evidence instanceof Blocked) return whileUnmet(evidence);
    if (isPassing) return true;
    noteFirstSight(evidence);
    const work = activity.pending(evidence === 'old' ? 'old' : 'fresh');
    if (work && !(isLastLook && outweighs(evidence, work))) return busyWith(work, evidence === 'old');
    if (work) activity.excusePending();
    // An old match cannot vouch for a field that has yet to save itself on blur.
    if (evidence === 'old' && !later.length && !readsList && journal.filled.commit())
      return attempt(isLastLook);
    judge(context, evidence, first?.cameAfterFailure ?? false);
    return true;
  }

  await pace.until(timeoutMs, attempt, () => (look() instanceof Blocked ? explainDelay(context) : ''));
  journal.isWaitMet = undefined;
}
