/** What every read is given, and when finding nothing is an answer. */
import type { Args, Query, Step, Tool } from '../../ir/types';
import { navigationEntry } from '../activity/clock';
import { describeFailure } from '../activity/failures';
import type { NavigationWatch } from '../activity/navigation';
import type { Pace } from '../activity/pace';
import { isRendered } from '../dom';
import { Blocked, Failure } from '../outcomes';
import { isPlaceholder, showsSpinner } from '../query/placeholder';
import type { Reader } from '../query/reader';
import { anyRowOf } from '../query/virtual';
import type { Journal } from '../steps/journal';
import type { Progress } from './call';
import type { Trace } from './trace';

export interface Reading {
  tool?: Tool;
  args: Args;
  timeoutMs: number;
  progress: Progress;
  reader: Reader;
  pace: Pace;
  journal: Journal;
  navigation: NavigationWatch;
  trace: Trace;
  /** Takes an action that is not one of the tool's steps. The caller judges the page's answer. */
  act(step: Step, reader: Reader): Promise<void>;
}

/** The status of a document that is an error page. An app that has routed since has put that behind it. */
export function errorStatusOf({ hasRouted }: NavigationWatch): number | undefined {
  const status = navigationEntry()?.responseStatus ?? 0;
  return status >= 400 && !hasRouted ? status : undefined;
}

/** The path that a `goto` asked for, if the page is now at another. */
export function missedAddress({ headedFor }: Journal): string | undefined {
  const pathOfPage = ({ origin, pathname, hash }: URL | Location): string =>
    origin + pathname.replace(/\/+$/, '').toLowerCase() + (/^#!?\/[^?]+/.exec(hash)?.[0] ?? '');
  const asked = URL.parse(headedFor ?? '');
  return asked && pathOfPage(asked) !== pathOfPage(location) ? asked.pathname : undefined;
}

/** A form in a header or a side bar is not what a page is about. */
const isCentral = (field: Element): boolean =>
  isRendered(field) && !field.closest('header,nav,aside,footer,[role=banner],[role=navigation]');

/**
 * Finding nothing is an answer only in the page that was meant, and only if its requests went well. Where most of an
 * object was found, it takes both another address and a password field to doubt the page.
 */
export function throwIfUnexplained(reading: Reading, isMostlyFound?: boolean): void {
  const { journal, navigation, reader, progress } = reading;
  const { activity } = reading.pace;
  const status = errorStatusOf(navigation);
  if (status) throw new Failure(`the server answered with status ${status}`);
  const asked = missedAddress(journal);
  if (asked && !isMostlyFound)
    throw new Failure(`the page went to ${location.pathname} instead of ${asked}, and has nothing to read`);
  const passwords = reader.selectAll('input[type=password]');
  const isInDoubt = isMostlyFound ? asked : (journal.headedFor ?? progress.paging?.isTurning);
  if (isInDoubt && passwords.filter(isCentral).length === 1)
    throw new Failure('the page asks for a password, and has nothing to read');
  const { lastAction } = journal;
  const failure =
    (lastAction && activity.failureSince(lastAction.firstTurn)) ??
    activity.latestFailure() ??
    // An app goes on after a 401 to build its sign-in form.
    (passwords[0] && activity.unauthorized());
  if (failure) throw new Failure(`nothing to read, because ${describeFailure(failure)}`);
}

export const STILL_LOADING = new Blocked(() => 'the page said that it was loading');

/** Content may come from a socket or an interval, which is no work. Then only the page can say that a miss is early. */
export function isStillToCome({ reader }: Reading, { parts }: Query): boolean {
  const rows = reader.find(anyRowOf({ parts: parts.slice(0, 1) }));
  return rows.length ? rows.every(isPlaceholder) : showsSpinner(reader);
}
