/** Waits for the file that a run's steps caused. */
import type { Envelope } from '../../ir/types';
import { DEFAULT_TIMEOUT_MS, HANDOVER_TTL_MS } from '../../ir/vocabulary';
import { now } from '../activity/clock';
import { describeFailure } from '../activity/failures';
import type { Pace } from '../activity/pace';
import { Blocked, Failure } from '../outcomes';
import type { Journal } from '../steps/journal';
import type { DownloadState } from './outside';

interface Waiting {
  pace: Pace;
  journal: Journal;
  timeoutMs: number;
  ask(): Promise<DownloadState>;
}

/** What the run is waiting for, and for how long it will while that stays the same. */
interface Delay {
  reason: string;
  limitMs: number;
}

type Saved = Extract<DownloadState, { stage: 'saved' }>;

export async function awaitDownload({ pace, journal, timeoutMs, ask }: Waiting): Promise<Partial<Envelope>> {
  const { activity } = pace;
  const { lastAction } = journal;
  // An export is often slow, so a request gets as long as a page load does, unless someone has set a limit.
  const patienceMs = timeoutMs === DEFAULT_TIMEOUT_MS ? HANDOVER_TTL_MS : timeoutMs;
  const beganAt = now();
  let remark = '';

  /** Such a page may go on to save the server's complaint as the file. */
  function throwIfRefused(): void {
    const failure = lastAction && !lastAction.evidence && activity.failureSince(lastAction.firstTurn);
    if (failure) throw new Failure(describeFailure(failure));
  }

  async function look(): Promise<Saved | Delay> {
    const state = await ask();
    if (state.stage === 'failed') throw new Failure(state.cause);
    if (state.stage === 'saving')
      return { reason: `the download stood still at ${state.bytes} bytes`, limitMs: patienceMs };
    const isPatient = now() - beganAt < patienceMs;
    const work = isPatient ? activity.pending('old') : undefined;
    // The last action may be about to bring a file of its own.
    if (state.stage === 'saved' && !(state.isEarly && work)) return state;
    const { request = work?.url && work.label, remark: instead } = state.stage === 'none' ? state : {};
    if (request) return { reason: `no download began, and ${request} was unanswered`, limitMs: patienceMs };
    if (!work) {
      journal.throwIfErrorPage();
      throwIfRefused();
    }
    remark = instead ? `; ${instead}` : '';
    return { reason: 'no download began', limitMs: timeoutMs };
  }

  journal.filled.commit();
  let seen = await look();
  while ('reason' in seen) {
    const { reason, limitMs } = seen;
    const change = async (): Promise<Saved | Delay | Blocked> => {
      const next = await look();
      return 'reason' in next && next.reason === reason ? new Blocked(() => reason, 'the download') : next;
    };
    seen = await pace.until(limitMs, change, () => remark);
  }
  throwIfRefused();
  if (lastAction) lastAction.evidence = 'new';
  journal.filled.noteAnswered();
  const { name, bytes, count } = seen;
  return {
    data: { name, bytes },
    ...(count > 1 && { message: `the steps downloaded ${count} files, and this is the last` }),
  };
}
