/** A run's guard and its result, each judged on a page that has settled. */
import type { Args, Envelope, Query, Return, Tool } from '../../ir/types';
import { navigationEntry } from '../activity/clock';
import { describeFailure } from '../activity/failures';
import type { NavigationWatch } from '../activity/navigation';
import { busyWith, type Pace } from '../activity/pace';
import type { Moment } from '../activity/patience';
import { partlyDrawnEditors, throwIfPartOfEditor } from '../controls/editor-reading';
import { isRendered } from '../dom';
import { Failure } from '../outcomes';
import { arePlaced } from '../query/order';
import type { Reader } from '../query/reader';
import { anyRowOf, MAX_DRAWN, virtualScrollerOf } from '../query/virtual';
import { compare, type Evidence } from '../steps/evidence';
import type { Journal } from '../steps/journal';
import type { Trace } from './trace';
import type { readVirtualList } from './virtual-list';

export interface Reading {
  args: Args;
  timeoutMs: number;
  reader: Reader;
  pace: Pace;
  journal: Journal;
  navigation: NavigationWatch;
  trace: Trace;
  readVirtualList?: typeof readVirtualList;
}

/** The status of a document that is an error page. An app that has routed since has put that behind it. */
export function errorStatusOf({ hasRouted }: NavigationWatch): number | undefined {
  const status = navigationEntry()?.responseStatus ?? 0;
  return status >= 400 && !hasRouted ? status : undefined;
}

/** The path that a `goto` asked for, if the page is now at another. */
export function missedAddress({ headedFor }: Journal): string | undefined {
  const placeOf = ({ origin, pathname, hash }: URL | Location): string =>
    origin + pathname.replace(/\/+$/, '').toLowerCase() + (/^#!?\/[^?]+/.exec(hash)?.[0] ?? '');
  const asked = URL.parse(headedFor ?? '');
  return asked && placeOf(asked) !== placeOf(location) ? asked.pathname : undefined;
}

/** A form in a header or a side bar is not what a page is about. */
const isCentral = (field: Element): boolean =>
  isRendered(field) && !field.closest('header,nav,aside,footer,[role=banner],[role=navigation]');

/** Finding nothing is an answer only in the page that was meant, and only if its requests went well. */
function throwIfUnexplained({ journal, navigation, reader, pace: { activity } }: Reading): void {
  const status = errorStatusOf(navigation);
  if (status) throw new Failure(`the server answered with status ${status}`);
  const asked = missedAddress(journal);
  if (asked)
    throw new Failure(`the page went to ${location.pathname} instead of ${asked}, and has nothing to read`);
  const passwords = reader.selectAll('input[type=password]');
  if (journal.headedFor && passwords.filter(isCentral).length === 1)
    throw new Failure('the page asks for a password, and has nothing to read');
  const { lastAction } = journal;
  const failure =
    (lastAction && activity.failureSince(lastAction.firstTurn)) ??
    activity.latestFailure() ??
    // An app goes on after a 401 to build its sign-in form.
    (passwords[0] && activity.unauthorized());
  if (failure) throw new Failure(`nothing to read, because ${describeFailure(failure)}`);
}

/** The rows that are drawn, or all that there are if they are part of a virtual list. */
async function withUndrawn(
  reading: Reading,
  query: Query,
  drawn: Partial<Envelope>,
  fields?: Return['fields'],
): Promise<Partial<Envelope>> {
  // The rows that the query's predicates leave out still show how far a list has been drawn.
  const scroller = query.index === undefined && virtualScrollerOf(reading.reader.find(anyRowOf(query)));
  if (!scroller) return drawn;
  return reading.readVirtualList?.(reading, scroller, query, fields) ?? { ...drawn, truncated: true };
}

/** Whether the guard's query has a match. */
export async function testGuard(
  reading: Reading,
  { kind, query }: NonNullable<Tool['guard']>,
): Promise<boolean> {
  const { args, reader, pace, trace, timeoutMs } = reading;
  const isDrawn = await pace.until(timeoutMs, () => {
    const found = reader.find(query, args);
    const work = pace.activity.pending(found.length ? 'guard' : 'empty');
    trace.aim?.(found);
    if (work) return busyWith(work);
    // Steps that run for want of a match fail by themselves on the wrong page, but not behind a failed list.
    if (!found.length && (kind === 'absent' || !errorStatusOf(reading.navigation)))
      throwIfUnexplained(reading);
    return found.length > 0;
  });
  if (isDrawn) return true;
  const { items, truncated } = await withUndrawn(reading, query, { items: [] });
  if (truncated && !items!.length) throw new Failure('the list has rows that cannot be seen');
  return items!.length > 0;
}

function evidenceOf({ lastAction }: Journal, query: Query, found: Element[]): Evidence {
  const before = lastAction?.sightings.get(query);
  return before && found.length < before.size ? 'changed' : compare(before, found);
}

export async function read(
  reading: Reading,
  { kind, fields, extractor }: Return,
  query: Query,
): Promise<Partial<Envelope>> {
  const { args, reader, pace, journal, trace, timeoutMs } = reading;
  const { lastAction } = journal;
  const isVouchedFor = !lastAction || (lastAction.evidence !== undefined && lastAction.evidence !== 'old');

  const result = await pace.until<Partial<Envelope>>(timeoutMs, (isLastLook) => {
    const found = reader.find(query, args, { every: kind === 'list' });
    trace.aim?.(found);
    const evidence = evidenceOf(journal, query, found);
    const isOld = evidence === 'old' || evidence === 'redrawn';
    // Rows that a widget places may still be sliding into their order.
    let moment: Moment = isOld ? 'old' : isVouchedFor && !arePlaced(found) ? 'fresh' : 'vague';
    let work = found.length ? pace.activity.pending(moment) : undefined;
    if (work && !isLastLook) return busyWith(work);

    const items = kind === 'list' ? reader.readList(found, fields) : undefined;
    const value = !items && found[0] ? reader.read(found.find(isRendered) ?? found[0], extractor) : undefined;
    // A shell whose content is yet to come reads as blank.
    const isBlank = items ? items.every((item) => !Object.values(item).some(Boolean)) : !value;
    if (isBlank) work = pace.activity.pending((moment = 'empty'));
    if (work && !(isLastLook && !isBlank && (isVouchedFor || !isOld)))
      return busyWith(work, moment === 'old');

    journal.throwIfErrorPage();
    if (found.length) journal.throwIfStale(evidence);
    else throwIfUnexplained(reading);
    throwIfPartOfEditor(
      partlyDrawnEditors(reader),
      items ? found : found.slice(0, 1),
      Object.values(fields ?? [{ extractor }]),
    );
    if (items) return { items };
    return found[0] ? { value } : { message: `no value: ${reader.explainMiss(query, args)}` };
  });
  return result.items && result.items.length < MAX_DRAWN
    ? withUndrawn(reading, query, result, fields)
    : result;
}
