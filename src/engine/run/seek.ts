/** `more` on a step: scrolls or pages until the step's query has a match. */
import type { More, Query, Step } from '../../ir/types';
import { busyWith } from '../activity/pace';
import { contains, isRendered, renderedAmong } from '../dom';
import { Failure } from '../outcomes';
import type { Track } from '../query/track';
import { anyRowOf, isVirtual, trackAround } from '../query/virtual';
import { digestOf, newPaging, textOf } from './gathered';
import { Pager } from './pager';
import { throwIfUnexplained, type Reading } from './reading';
import { scrollChanges, scrollTo, trackFor } from './scrolling';

/** A feed may have no end. */
const MOST_SCROLLS = 2000;

/** In `Row[id="7"] Delete`, every `Row`. */
export function rowsOf({ parts }: Query): Query {
  const last = parts.findLastIndex(({ preds }) => preds);
  return anyRowOf({ parts: last < 0 ? parts : parts.slice(0, last + 1) });
}

/** Resolves to true if it gave up before the end. */
async function scrollOn(
  reading: Reading,
  track: Track,
  rows: () => Element[],
  isFound: () => boolean,
): Promise<boolean> {
  const { view, position, length } = track;
  const from = position();
  let scrolls = 0;
  // A conversation loads its earlier rows at the top.
  while (!isFound() && ++scrolls < MOST_SCROLLS && (await scrollChanges(reading, track, -length(), rows)));
  while (!isFound() && ++scrolls < MOST_SCROLLS) {
    const [drawn, before] = [rows(), position()];
    const passed =
      drawn.length && !isVirtual(drawn, track) ? track.spanOf(drawn.at(-1)!).end - view : -Infinity;
    const hasChanged = await scrollChanges(reading, track, Math.max(before + view * 0.8, passed), rows);
    if (!hasChanged && position() <= before) break;
  }
  if (!isFound()) await scrollTo(track, from);
  return scrolls >= MOST_SCROLLS;
}

/** Resolves to why there may be pages that it did not see. */
async function clickOn(
  reading: Reading,
  more: More,
  rows: () => Element[],
  isFound: () => Promise<boolean>,
): Promise<string | undefined> {
  const paging = (reading.progress.paging ??= newPaging());
  const shown = (): Element[] => renderedAmong(rows());
  const pager = new Pager(reading, more, paging, shown);
  do {
    await pager.arrive();
    // With no rows to go by, any change in the page is a new page.
    const page = shown();
    pager.add((page.length ? page : [document.body]).map((row) => [digestOf(textOf(row)), null]));
  } while (!(await isFound()) && (await pager.turn()));
  return pager.doubt;
}

/** For a wait, resolves to why there may be rows that it did not see. */
export async function seek(reading: Reading, step: Step): Promise<string | false | void> {
  const { args, reader, pace, progress, journal, timeoutMs } = reading;
  const [query, more] = [step.query!, step.more!];
  const rows = (): Element[] => reader.find(rowsOf(query));
  function isFound(): boolean {
    const found = reader.find(query, args);
    if (!found.length || step.state === 'attached' || found.some(isRendered)) return found.length > 0;
    // A control may show only under the pointer. A row that is hidden is on another page.
    return (
      rows().some((row) => row !== found[0] && contains(row, found[0]!) && isRendered(row)) ||
      !rows().some(isRendered)
    );
  }
  /** Each page of a grid may be a virtual list too. */
  async function isOnPage(): Promise<boolean> {
    const track = !isFound() && trackAround(rows());
    if (track && isVirtual(rows(), track)) await scrollOn(reading, track, rows, isFound);
    return isFound();
  }

  if (!progress.paging?.isTurning) {
    progress.paging = undefined;
    await pace.settled('act-on-new', timeoutMs);
    const isThere = await pace.until(timeoutMs, () => {
      const work = pace.activity.pending('empty');
      return isFound() || (work ? busyWith(work) : false);
    });
    if (isThere) return;
    journal.throwIfErrorPage();
    if (!rows().length) throwIfUnexplained(reading);
  }
  try {
    const doubt =
      more.kind === 'click'
        ? await clickOn(reading, more, rows, isOnPage)
        : (await scrollOn(reading, trackFor(reading, more, rows()), rows, isFound)) &&
          `it gave up after ${MOST_SCROLLS} scrolls`;
    // What a step waits for may yet come by itself.
    if (!isFound() && step.op !== 'waitFor')
      throw new Failure(
        `${reader.explainMiss(query, args, step.target)}, and ${doubt || 'there is no more'}`,
      );
    return doubt;
  } finally {
    progress.paging = undefined;
  }
}
