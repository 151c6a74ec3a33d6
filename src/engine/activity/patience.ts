/** Which work is worth waiting for. The less a run has to go on, the more it waits. */
import { TIMINGS } from './timings';
import { LOAD_TURN, type Work } from './work';

/** What the run is about to do, and on what evidence. */
export type Moment =
  /** Act on something that the last action brought up. */
  | 'act-on-new'
  /** Act on something that was there before it. */
  | 'act-on-old'
  /** Accept a match that is newer than the action. */
  | 'fresh'
  /** Go by nothing more than that the page has changed, as a tool with no wait must. */
  | 'vague'
  /** Accept a match that is not newer than the action. */
  | 'old'
  /** Believe a guard that has a match. */
  | 'guard'
  /** Believe that there is nothing. */
  | 'empty';

export interface Situation {
  moment: Moment;
  /** The run's own work is that of this turn and later ones. Infinite until it acts in this document. */
  ownTurn: number;
  /** Whether a request has been answered since the last action, or since the load. */
  isAnswered: boolean;
  isHidden: boolean;
  now: number;
}

const lacksEvidence = (moment: Moment): boolean => moment === 'old' || moment === 'empty';

/** Whether the end of an action's animation may still change what the run goes by. */
export const mindsAnimations = (moment: Moment): boolean => ['act-on-old', 'vague', 'old'].includes(moment);

function longestTimer({ turn, isDebounce }: Work, { moment, ownTurn, isAnswered }: Situation): number {
  const isOwn = turn >= ownTurn;
  if (moment === 'empty' || (moment === 'old' && isOwn))
    return isAnswered ? TIMINGS.shortTimer : TIMINGS.lateTimer;
  if (isDebounce || (isOwn && (moment === 'act-on-old' || moment === 'vague'))) return TIMINGS.shortTimer;
  // A whole second after a load is nearly always a clock or a poll.
  if (turn === LOAD_TURN) return TIMINGS.shortTimer - 1;
  // The last call may have ended on a toast, with a redirect still to come.
  return moment === 'act-on-new' && ownTurn === Infinity ? TIMINGS.shortTimer : TIMINGS.tickTimer;
}

function longestRequest({ turn, isWrite, isStream }: Work, { moment, ownTurn }: Situation): number {
  const isAction = moment === 'act-on-new' || moment === 'act-on-old';
  if (turn < ownTurn) {
    if (isStream) return 0;
    if (moment === 'empty' || moment === 'guard') return Infinity;
    return isAction ? TIMINGS.openRequest : TIMINGS.slowRequest;
  }
  if (isStream) return lacksEvidence(moment) ? Infinity : TIMINGS.openRequest;
  return isAction && !isWrite ? TIMINGS.slowRequest : Infinity;
}

export function holdsUp(work: Work, situation: Situation): boolean {
  const { moment, ownTurn, isHidden, now } = situation;
  const age = now - work.beganAt;
  const isOwn = work.turn >= ownTurn;
  if (age > (work.limitMs ?? Infinity) || (work.needsFrame && isHidden)) return false;
  switch (work.kind) {
    case 'task':
      return true;
    case 'timer':
      return work.delayMs! <= longestTimer(work, situation);
    case 'request':
    case 'busy':
      return age < longestRequest(work, situation);
    case 'reply':
      return age < TIMINGS.reply || moment === 'empty' || (moment === 'old' && isOwn);
    case 'animation':
      return moment === 'empty' || (isOwn && mindsAnimations(moment));
  }
}
