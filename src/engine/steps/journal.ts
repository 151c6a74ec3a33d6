/** What the steps of a run leave for the later ones, in one document. */
import { STEP_TRAITS } from '../../ir/steps';
import type { Query, Step } from '../../ir/types';
import type { Activity } from '../activity/activity';
import { now } from '../activity/clock';
import { describeFailure } from '../activity/failures';
import { Failure } from '../outcomes';
import type { Evidence, Sighting } from './evidence';
import { FilledFields } from './filled';
import type { Alarms } from './refusal';

export interface Action {
  step: Step;
  turn: number;
  at: number;
  /** The turn of the first action since the last wait. A failed request from then on is this action's too. */
  firstTurn: number;
  /** The address, and what later steps look for, as they were just before. */
  address: string;
  sightings: Map<Query, Sighting>;
  /** Noted only where the run may have nothing newer to go by. */
  alarms?: Alarms;
  /** What the wait after it found. */
  evidence?: Evidence;
  isDigested?: boolean;
  /** It asked for another document, and this one stayed: a download, or a 204. */
  hasStayed?: boolean;
  /** When it opened a native dialog. */
  dialogAt?: number;
}

export class Journal {
  lastAction?: Action;
  readonly filled = new FilledFields();
  /** The status of the error page that the run's last action led to, until a wait shows it to be expected. */
  errorStatus?: number;
  /** Whether what the next wait looks for was also in the page that the run came from. */
  wasShownBefore?: boolean;
  /** Where a `goto` was headed, until a wait or an action shows that the page is the right one. */
  headedFor?: string;

  /** Whether the wait that is under way has seen its answer, so that it counts even if the page now leaves. */
  isWaitMet?: boolean;

  /** What has been begun and would be lost with the document, each as the words that follow "left before". */
  readonly unfinished = new Set<string>();

  constructor(private readonly activity: Activity) {}

  beginAction(step: Step, sightings: Action['sightings'], alarms?: Alarms): void {
    const { lastAction } = this;
    const turn = this.activity.beginAction();
    const firstTurn = lastAction && !lastAction.evidence ? lastAction.firstTurn : turn;
    this.lastAction = { step, turn, at: now(), firstTurn, address: location.href, sightings, alarms };
    this.errorStatus = this.headedFor = this.wasShownBefore = undefined;
    if (STEP_TRAITS[step.op].commits) this.unfinished.clear();
  }

  /** The page has finished with the last action. */
  noteDigested(): void {
    const { lastAction } = this;
    if (!lastAction || lastAction.isDigested) return;
    lastAction.isDigested = true;
    const { commits, leaves } = STEP_TRAITS[lastAction.step.op];
    this.filled.noteDigested(commits || leaves);
  }

  noteStayed(): void {
    this.headedFor = undefined;
    if (this.lastAction) this.lastAction.hasStayed = true;
  }

  /** A `goto` may be answered with a form to sign in or to confirm, which the next action is meant for. */
  isAskedToSignIn(): boolean {
    return this.headedFor !== undefined && (this.errorStatus === 401 || this.errorStatus === 403);
  }

  throwIfErrorPage(): void {
    if (this.errorStatus) throw new Failure(`the server answered with status ${this.errorStatus}`);
  }

  /** Throws if a request of the last action has failed, and the evidence may be from before it. */
  throwIfStale(evidence: Evidence): void {
    const { lastAction, activity } = this;
    if (!lastAction || evidence === 'new') return;
    const failure = activity.failureSince(lastAction.firstTurn);
    if (failure && !(evidence === 'changed' && activity.isAnswered(lastAction.firstTurn)))
      throw new Failure(describeFailure(failure));
  }
}
