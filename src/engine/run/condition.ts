/** A step's `if`. */
import type { Condition } from '../../ir/types';
import { describeFailure } from '../activity/failures';
import { busyWith } from '../activity/pace';
import { isRendered } from '../dom';
import { Failure } from '../outcomes';
import { hasUndrawnMatch } from './read';
import type { Reading } from './reading';

/** Whether it holds on the settled page. `isLast`: no later step would notice that the page is a broken one. */
export async function holds(reading: Reading, { kind, query }: Condition, isLast: boolean): Promise<boolean> {
  const { args, reader, pace, journal, trace, timeoutMs } = reading;
  const { activity } = pace;
  const { lastAction } = journal;
  const isDrawn = await pace.until(timeoutMs, () => {
    const shown = reader.find(query, args).filter(isRendered);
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
    return false;
  });
  const isPresent = isDrawn || (!reader.find(query, args).length && (await hasUndrawnMatch(reading, query)));
  return isPresent === (kind === 'present');
}
