/** A step's `if`. */
import type { Condition } from '../../ir/types';
import { describeFailure } from '../activity/failures';
import { busyWith } from '../activity/pace';
import { renderedAmong } from '../dom';
import { Failure } from '../outcomes';
import { isStillToCome, STILL_LOADING, type Reading } from './reading';
import { hasMatch } from './undrawn';

/** Whether it holds on the settled page. `isLast`: no later step would notice that the page is a broken one. */
export async function holds(reading: Reading, { kind, query }: Condition, isLast: boolean): Promise<boolean> {
  const { args, reader, pace, journal, trace, timeoutMs } = reading;
  const { activity } = pace;
  const { lastAction } = journal;
  const isDrawn = await pace.until(timeoutMs, () => {
    const shown = renderedAmong(reader.find(query, args));
    trace.aim?.(shown);
    const work = activity.pending(
      !shown.length ? 'empty' : lastAction && !lastAction.evidence ? 'old' : 'guard',
    );
    if (work) return busyWith(work);
    if (shown.length) return true;
    journal.throwIfErrorPage();
    const failure = lastAction
      ? activity.failureSince(lastAction.firstTurn)
      : isLast && activity.latestFailure();
    if (failure) throw new Failure(`cannot judge its "if", because ${describeFailure(failure)}`);
    return isStillToCome(reading, query) && STILL_LOADING;
  });
  const isHidden = !isDrawn && reader.find(query, args).length > 0;
  const isPresent = !isHidden && (await hasMatch(reading, query, isDrawn));
  return isPresent === (kind === 'present');
}
