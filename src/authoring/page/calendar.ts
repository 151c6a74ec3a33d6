/** Recognises a day of a calendar, and which date it is. */
import { boxOf, closest, ownText, parentOf } from '../../engine/dom';
import type { Lens } from './lens';

const MAX_DEPTH = 8;
/** Two months, with the markup of each day. */
const MAX_PARTS = 1000;
const DAYS = Array.from({ length: 28 }, (_, at) => String(at + 1));

/** Whether an element lays out the days of a month in weeks. */
function holdsMonth(lens: Lens, box: Element): boolean {
  const parts = lens.select('*', box);
  if (parts.length > MAX_PARTS) return false;
  const days = Map.groupBy(parts, ownText);
  if (!DAYS.every((day) => days.has(day))) return false;
  const [one, next] = ['15', '22'].map((day) => boxOf(days.get(day)![0]!));
  return Math.abs(one!.x + one!.width / 2 - (next!.x + next!.width / 2)) < one!.width / 2 && next!.y > one!.y;
}

/** The month that an element is a day of. */
export function monthAround(lens: Lens, day: Element): Element | undefined {
  if (!/^\d\d?$/.test(day.textContent.trim())) return undefined;
  let depth = 0;
  const box = closest(parentOf(day), (one) => ++depth > MAX_DEPTH || holdsMonth(lens, one));
  return box && depth <= MAX_DEPTH ? box : undefined;
}

function parseDate(text: string): string | undefined {
  const iso = /\d{4}-\d\d-\d\d/.exec(text)?.[0];
  if (iso || !/\d{4}/.test(text)) return iso;
  const time = Date.parse(`${text.replace(/(?<=\d)(st|nd|rd|th)\b/, '')} UTC`);
  return Number.isNaN(time) ? undefined : new Date(time).toISOString().slice(0, 10);
}

/** As `YYYY-MM-DD`, from the day's own attributes or else the month's title. Empty if neither says. */
export function dateOf(day: Element, month: Element): string {
  const number = day.textContent.trim().padStart(2, '0');
  const texts: string[] = [];
  for (let one = day; one.textContent.trim() === day.textContent.trim(); one = parentOf(one)!) {
    texts.push(...[...one.attributes].map(({ value }) => value));
  }
  const title = /\p{L}{3,}\s*\d{4}/u.exec((parentOf(month) as HTMLElement).innerText)?.[0];
  return [...texts, `${number} ${title}`].map(parseDate).find((date) => date?.endsWith(number)) ?? '';
}
