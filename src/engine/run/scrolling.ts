/** Scrolls a list, and waits for the page's answer. */
import type { More } from '../../ir/types';
import { nextFrame } from '../activity/clock';
import { describeFailure } from '../activity/failures';
import { busyWith } from '../activity/pace';
import { tracker, type Work } from '../activity/work';
import { closest, contains, isRendered } from '../dom';
import { Failure } from '../outcomes';
import { scrolls, trackOf, type Track } from '../query/track';
import { trackAround } from '../query/virtual';
import { digestOf, endsOf, textOf, textsOf } from './gathered';
import type { Reading } from './reading';

/** What `more: {scroll}` moves: the element that it names, or else the box inside or around it that scrolls. */
export function trackFor(
  { reader, args }: Reading,
  { query }: More,
  rows: Element[],
  within?: Element,
): Track {
  const named = reader.find(query, args, { within }).find(isRendered) ?? null;
  const around = trackAround(rows);
  if (around && (!named || contains(named, around.scroller))) return around;
  // A box may not have enough in it to scroll yet.
  const isScroller = (box: Element): boolean =>
    scrolls(box, false) || (box === named && /auto|scroll/.test(getComputedStyle(box).overflow) && !around);
  const scroller = closest(named, isScroller) ?? around?.scroller ?? document.documentElement;
  return trackOf(scroller, !scrolls(scroller, false) && scrolls(scroller, true));
}

/** Resolves once the page has heard of it. With `asksForMore`, it hears even if there is nowhere to go. */
export function scrollTo(
  { scroller, moveTo, position }: Track,
  to: number,
  asksForMore?: boolean,
): Promise<void> {
  const from = position();
  moveTo(to);
  if (asksForMore) tracker.send('heedIntervals', null);
  // A hidden tab draws no frames, and so sends no event of its own.
  if (document.hidden || (asksForMore && position() === from))
    scroller.dispatchEvent(new Event('scroll', { bubbles: true }));
  return nextFrame();
}

/** Most lists set a timer at each scroll. It matters only while rows are alike, as placeholders are. */
export const isIdleTimer = ({ kind }: Work, rows: Element[]): boolean =>
  kind === 'timer' && new Set(endsOf(rows).map(textOf)).size === endsOf(rows).length;

export function throwIfFailed({ pace }: Reading, turn: number): void {
  const failure = pace.activity.failureSince(turn);
  if (failure) throw new Failure(describeFailure(failure));
}

/** Scrolls, and says whether the rows change before the page has done all that it is going to do. */
export async function scrollChanges(
  reading: Reading,
  track: Track,
  to: number,
  rows: () => Element[],
): Promise<boolean> {
  const { pace, timeoutMs } = reading;
  const look = (): number => digestOf([track.length(), textsOf(rows())]);
  const before = look();
  const turn = pace.activity.beginTurn();
  await scrollTo(track, to, true);
  return pace.until(timeoutMs, () => {
    const hasChanged = look() !== before;
    const work = pace.activity.pending(hasChanged ? 'guard' : 'empty', turn);
    if (work && !(hasChanged && isIdleTimer(work, rows()))) return busyWith(work);
    throwIfFailed(reading, turn);
    return hasChanged;
  });
}

/** Whether scrolling brings other rows. It is left where it was. */
export async function drawsOthers(reading: Reading, track: Track, rows: () => Element[]): Promise<boolean> {
  const from = track.position();
  const farEnd = from * 2 > track.length() - track.view ? -track.length() : track.length();
  return scrollChanges(reading, track, farEnd, rows).finally(() => scrollTo(track, from));
}
