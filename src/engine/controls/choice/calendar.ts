/** Picks a date: turns a calendar to its month, and clicks its day. */
import { boxOf, closest, contains, isRendered, matches, ownText, parentOf } from '../../dom';
import { looksClickable, pathOf } from '../../input/hit-test';
import { Failure } from '../../outcomes';
import type { Holds } from '../control';
import { controlOf } from '../kinds';
import { monthIn, spellsDate } from './dates';
import { isOff } from './options';
import type { Popup } from './popup';
import { BUTTON } from './widget';
import { inside, isWordy, phrasesOf, quoted } from './wording';

/** A century, for a calendar that turns only by the month. */
const MAX_TURNS = 1200;

const captionOf = (element: Element): string =>
  ['aria-label', 'title', 'data-date'].map((name) => element.getAttribute(name) ?? '').join(' ');

/** The days of each month that is drawn: numbers that count from 1 to 28 or more. */
export function monthsAmong(elements: Element[]): Element[][] {
  const months: Element[][] = [[]];
  for (const element of elements) {
    const day = +ownText(element);
    if (!day || closest(element, (above) => matches(above, 'th,[role=rowheader]')) || !isRendered(element))
      continue;
    if (day === 1) months.push([]);
    if (day === months.at(-1)!.length + 1) months.at(-1)!.push(element);
  }
  return months.filter(({ length }) => length > 27 && length < 32);
}

/** What a calendar shows: its days, the first of its months, and what stands above the days. */
function readCalendar(
  popup: Popup,
  language: string,
): { months: Element[][]; first: number; head: Element[] } | undefined {
  const all = popup.all('*');
  const months = monthsAmong(all);
  if (!months[0]) return;
  const { top } = boxOf(months[0][0]!);
  const head = all.filter((element) => boxOf(element).bottom <= top && isRendered(element));
  const heading = (): string =>
    popup
      .panels()
      .flatMap((panel) => phrasesOf(popup.hand.reader, panel))
      .filter(({ element }) => head.includes(element))
      .map(({ text }) => text)
      .join(' ');
  const first =
    monthIn(pathOf(months[0][14]!).slice(0, 3).map(captionOf).join(' '), language) ??
    monthIn(heading(), language);
  return first === undefined ? undefined : { months, first, head };
}

/** The button that turns the calendar by so many months, or part of the way. Unnamed ones are known by their place. */
function arrowFor(head: Element[], months: Element[][], distance: number): Element | undefined {
  const nameOf = (element: Element): string => captionOf(element) + element.textContent;
  const clickable = head.filter(
    (element) =>
      looksClickable(element) &&
      !element.querySelector('button,input,select') &&
      !/\d/.test(element.textContent),
  );
  const buttons = clickable.filter((element) => !clickable.includes(parentOf(element)!));
  const named = buttons.filter((button) =>
    (distance < 0 ? /prev|back/i : /next|forward/i).test(nameOf(button)),
  );
  const days = months.flat().map(boxOf);
  const middle =
    (Math.min(...days.map(({ left }) => left)) + Math.max(...days.map(({ right }) => right))) / 2;
  const offset = (button: Element): number => (boxOf(button).left - middle) * Math.sign(distance);
  const arrows = (
    named.length
      ? named
      : buttons.filter(
          (button) =>
            !isWordy(button.textContent) && !matches(button, 'input,select,input ~ *') && offset(button) > 30,
        )
  ).sort((a, b) => offset(a) - offset(b));
  const byYear = arrows.find((arrow) => /year/i.test(nameOf(arrow))) ?? arrows[1];
  return Math.abs(distance) > 11 && byYear && !isOff(byYear)
    ? byYear
    : arrows.find((arrow) => arrow !== byYear);
}

export async function chooseDate(popup: Popup, date: string): Promise<Holds | undefined> {
  const { hand } = popup;
  const { reader } = hand;
  const { root, control } = popup.widget;
  const language = closest(root, (above) => above.getAttribute('lang'))?.getAttribute('lang') ?? '';
  const [year, month, day] = date.split('-').map(Number) as [number, number, number];
  const read = (): ReturnType<typeof readCalendar> => readCalendar(popup, language);
  const shown = (): string =>
    phrasesOf(
      reader,
      control && contains(root, popup.widget.face) ? popup.widget.root : popup.widget.face,
      (part) => matches(part, 'label') || popup.panels().includes(part),
    )
      .map(({ text }) => text)
      .join(' ');
  const before = shown();

  await popup.open();
  await hand.eventually(() => popup.panels().length);
  // Some open only by the button beside the field.
  const button =
    !popup.panels().length &&
    inside(reader, root, BUTTON).findLast(
      (one) => one !== control && isRendered(one) && !/clear/i.test(captionOf(one)),
    );
  if (button) await popup.open(button);
  if (!(await hand.eventually(read))) return;

  let calendar = read()!;
  const distance = (): number => year * 12 + month - 1 - calendar.first;
  // 03/04 may be either of two days, so it counts only if the calendar opened at that month.
  const isStale = distance() !== 0 && monthIn(before, language) !== calendar.first + distance();
  const turn = async (act: () => unknown): Promise<boolean> => {
    const { first } = calendar;
    await act();
    // The month that slides out is drawn beside the one that slides in.
    const { length } = calendar.months;
    return hand.eventually(() => {
      const now = read();
      return now && now.first !== first && now.months.length === length && (calendar = now);
    });
  };
  const shownYear = String(Math.floor(calendar.first / 12));
  const yearField = calendar.head.find(
    (field) => matches(field, 'input,select') && (field as HTMLInputElement).value === shownYear,
  ) as HTMLInputElement & HTMLSelectElement;
  if (
    yearField &&
    +shownYear !== year &&
    [...(yearField.options ?? [{ value: year }])].some(({ value }) => +value === year)
  )
    await turn(() => controlOf(yearField).set(hand, yearField, String(year)));
  for (let turns = 0; !calendar.months[distance()]; turns++) {
    const was = distance();
    const arrow = arrowFor(calendar.head, calendar.months, was);
    const hasTurned = arrow && !isOff(arrow) && turns < MAX_TURNS && (await turn(() => hand.press(arrow)));
    if (!hasTurned || Math.abs(distance()) >= Math.abs(was))
      throw new Failure(`the calendar does not go as far as ${date}`);
  }

  const cell = (): Element | undefined => (calendar = read() ?? calendar).months[distance()]?.[day - 1];
  if (!cell() || isOff(cell()!) || getComputedStyle(cell()!).cursor === 'not-allowed')
    throw new Failure(`the calendar does not offer ${date}`);
  const isMarked = (): boolean =>
    pathOf(cell() ?? null)
      .slice(0, 3)
      .some((part) => matches(part, '[aria-selected=true],[aria-pressed=true]'));
  const isShown = (): boolean =>
    control ? spellsDate(shown(), date, language) && !(isStale && shown() === before) : isMarked();
  // A second click may take a date back.
  if (!isShown()) {
    hand.finish();
    await popup.pick(cell);
  }
  await popup.close();
  const holds = (): boolean => popup.isGone() || isShown();
  if (await hand.eventually(holds)) return holds;
  throw new Failure(
    `the widget did not show the date${shown() && !reader.withholds(root) ? ` (it showed ${quoted(shown())})` : ''}`,
  );
}
