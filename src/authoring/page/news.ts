/** For a page that marks nothing as a success: the likeliest sign among the texts that it did not show before. */
import { closest, matches } from '../../engine/dom';
import { MASK } from '../../ir/secrets';
import type { Feedback } from '../types';
import { steadyPart } from '../words';
import { componentFor } from './control';
import { HEADING } from './kinds';
import type { Lens } from './lens';
import { saying, SUCCESS } from './messages';
import { findRow } from './rows';

const MAX_JUDGED = 10;
const MIN_WORDING = 4;

const rankOf = (element: Element): number =>
  closest(element, (one) => matches(one, SUCCESS)) ? 0 : matches(element, HEADING) ? 1 : 2;

/** `typed` are the values that would differ in another call. */
export function likeliestNews(lens: Lens, fresh: Element[], typed: string[]): Feedback | undefined {
  for (const element of fresh.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MAX_JUDGED)) {
    const quote = lens.read(element);
    const wording = steadyPart(quote, [MASK, ...typed]);
    const isEcho = typed.some((value) => value.includes(wording));
    if (wording.length < MIN_WORDING || isEcho || findRow(lens, element)?.table) continue;
    const component = componentFor(lens, element);
    if (!component.unstable) return { kind: 'message', ...saying(lens, component, wording), quote };
  }
  return undefined;
}
