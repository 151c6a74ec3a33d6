/** Tells how a recorded task ended: what shows its success, and what would show a refusal. */
import type { Aftermath, Alarm, Difference, Feedback, RecordedAction, TargetPart } from '../types';
import { problemSelector } from '../verdicts';
import { entryIn, targetOf } from './tidy';

export interface Outcome {
  /** What can be waited for, best first. */
  feedback: Feedback[];
  /** What looked like a problem while all went well. */
  harmless: Alarm[];
  /** The page's words, if it refused the recording itself. */
  refused?: string;
}

const PROOF: Feedback['kind'][] = ['success', 'echo', 'removed'];

const isBusy = ({ kind }: Feedback): boolean => kind === 'busy';

/** A sign-in that stays at one address shows by no longer asking for the password. */
function signedIn(actions: RecordedAction[], answer?: Aftermath): Feedback[] {
  const parts = targetOf(actions.findLast((action) => entryIn(action)?.isPassword))?.parts;
  return parts?.length === 1 && answer?.asksPassword === false ? [{ kind: 'closed', ...parts[0]! }] : [];
}

export function judge(
  actions: RecordedAction[],
  answer: Aftermath | undefined,
  changesView: boolean,
): Outcome {
  const last = actions.at(-1)!;
  const shown = answer?.feedback ?? [];
  const isTold = changesView || shown.some(({ kind }) => kind === 'success');
  const seen = isTold ? shown : [...(answer?.passed?.feedback ?? []), ...shown];
  const signIn = changesView ? [] : signedIn(actions, answer);
  const hasProof = changesView || signIn.length > 0 || seen.some(({ kind }) => PROOF.includes(kind));
  const alarms = answer?.alarms ?? [];
  const refusals = hasProof
    ? []
    : alarms.filter(({ sign, text }) => sign && text && !last.standing?.includes(text));
  const earlier = [...actions.slice(0, -1).map(({ aftermath }) => aftermath), answer?.passed];
  const onTheWay = earlier.flatMap((aftermath) => aftermath?.alarms ?? []);
  // On another view, only a message speaks of this task.
  const feedback = changesView
    ? seen.filter(({ kind }) => kind === 'success')
    : [...seen.filter(isBusy), ...signIn, ...seen.filter((one) => !isBusy(one))];
  return {
    feedback: refusals.length ? [] : feedback,
    harmless: [...onTheWay, ...alarms.filter((alarm) => !refusals.includes(alarm))],
    refused: refusals[0]?.text,
  };
}

/** What the tool fails on. A message that the user picked is added to the usual marks, unless it is told by its words. */
export function refusalPart({ harmless }: Outcome, picked?: TargetPart | false): TargetPart | undefined {
  if (picked === false) return undefined;
  if (picked?.key) return picked;
  const selectors = [...(picked ? [picked.component.selector] : []), problemSelector(harmless)];
  return { component: { name: 'Problem', selector: selectors.join(', ') } };
}

/** `hasEvidence` is whether the tool ends by waiting for something, or by reading it. */
export function doubtsAbout({ refused }: Outcome, hasEvidence: boolean): Difference[] {
  if (refused)
    return [{ text: `The page said “${refused}”, so the tool would fail here. Record a try that succeeds.` }];
  return hasEvidence
    ? []
    : [{ text: 'No sign of success is waited for, so the tool can tell only that the page answered.' }];
}
