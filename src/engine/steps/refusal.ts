/** A server may say no with status 200. Then only the page shows it. */
import { excerpt } from '../../ir/excerpt';
import {
  boxOf,
  closest,
  collapse,
  contains,
  describe,
  isRendered,
  matches,
  member,
  nearest,
  rawTextOf,
  siblingsOf,
} from '../dom';
import { Failure } from '../outcomes';
import type { Reader } from '../query/reader';

const INVALID = '[aria-invalid=true]';
const ERROR = '[class*=error i]:not([class*=boundary i]),[class*=invalid i],.alert-danger,[data-type=error]';
const DIALOG = 'dialog,[role$=dialog]';
const TITLED_ERROR = /^.*\b(error|failed)\b/i;
const SUCCESS = '[class*=success i],[data-type=success]';
const LIVE_REGION = '[aria-live],[role=status],[role=alert]';
const NO_MESSAGE = 'html,body,a,button,label,:empty';
const SAYS_DONE = /success|\b(saved|updated|created|added|deleted|removed|sent|done|thank)/i;
const SAYS_NO =
  /\b(no|not|nothing|never|cannot|already|but|must|only|be)\b|n['’]t|unsucc|fail|error|invalid/i;
/** Anything longer is a part of the page. */
const LONGEST_MESSAGE = 500;

type Alarm = [element: Element, text: string];

/** The page just before an action. */
export interface Alarms {
  texts: string[];
  blankFields: Element[];
}

const isBlank = (field: Element): boolean => (field as HTMLInputElement).value === '';

const isMarked = (element: Element, mark: string): unknown =>
  matches(element.parentElement ?? element, mark) || matches(element, mark) || element.querySelector(mark);

const wordsOf = (element: Element): string => collapse(member(element as HTMLElement, 'innerText') ?? '');

function isGoodNews(element: Element, text: string): boolean {
  const saysDone = SAYS_DONE.test(text) && !SAYS_NO.test(text) && !isMarked(element, ERROR);
  return saysDone || Boolean(isMarked(element, SUCCESS));
}

const isMessage = (element: Element): boolean => rawTextOf(element).trim().length <= LONGEST_MESSAGE;

export const claimsSuccess = (element: Element): boolean =>
  isMessage(element) && isGoodNews(element, wordsOf(element));

/** Empty for what is no message, and for good news. */
function complaintOf(element: Element): string {
  const text = isMessage(element) && wordsOf(element);
  return text && !isGoodNews(element, text) ? `"${excerpt(text)}"` : '';
}

/** What is only for screen readers, such as a router's announcement, has a box of one pixel. */
function shownAlarms(reader: Reader): Alarm[] {
  return reader
    .selectAll(`${INVALID},:is([role=alert],${ERROR}):not(${NO_MESSAGE})`)
    .concat(
      reader
        .selectAll(DIALOG)
        .filter((dialog) => TITLED_ERROR.test((dialog as HTMLElement).innerText.trim())),
    )
    .filter((one) => isRendered(one) && boxOf(one).width > 1)
    .map((one) => [one, matches(one, INVALID) ? `${describe(one)} as invalid` : complaintOf(one)]);
}

export const alarmsIn = (reader: Reader): Alarms => ({
  texts: shownAlarms(reader).map(([, text]) => text),
  blankFields: reader.selectAll('input,textarea,select').filter(isBlank),
});

/** An alarm that has only been drawn again says nothing new. Nor does a form that has just been opened or emptied. */
export function newAlarms(reader: Reader, before: Alarms): Alarm[] {
  const texts = [...before.texts];
  return shownAlarms(reader).filter(([element, text]) => {
    const at = texts.indexOf(text);
    if (at >= 0) texts.splice(at, 1);
    return at < 0 && text && (!isBlank(element) || before.blankFields.includes(element));
  });
}

/** One that no success is shown as. Unless something was sent, what is only styled as an error may be a log's line. */
export const isError = (alarm: Element, hasSent: boolean, hasFilled: unknown): unknown =>
  matches(alarm, INVALID) ||
  ((hasSent || hasFilled) && matches(alarm, DIALOG)) ||
  ((hasSent || matches(alarm, '[role=alert]')) && isMarked(alarm, ERROR));

/** What a form that the server has sent back says is wrong with it. Beside a notice of success, old words are a hint. */
export function formAlarms(reader: Reader, isOld: (text: string) => boolean): Alarm[] {
  const hasSucceeded = reader.selectAll(`:is(${LIVE_REGION},.alert):is(${SUCCESS})`).some(isRendered);
  return shownAlarms(reader).filter(
    ([one, text]) =>
      nearest(one, 'form') && matches(one, `${INVALID},${ERROR}`) && !(hasSucceeded && isOld(text)),
  );
}

/** The notices that have come next to an old one, as toasts stack up. `ofItsKind` are rows of the same list. */
export function noticesBeside(
  old: Element,
  ofItsKind: Element[],
  isFresh: (one: Element) => boolean,
): Alarm[] {
  if (matches(old, NO_MESSAGE) || isFresh(old)) return [];
  const isNotice = closest(old, (above) => matches(above, LIVE_REGION));
  const isAlike = (other: Element): boolean =>
    other.localName === old.localName && Math.abs(Math.log2(boxOf(other).height / boxOf(old).height)) < 1;
  return siblingsOf(old)
    .filter((other) => isAlike(other) && isFresh(other) && (isNotice || !ofItsKind.includes(other)))
    .map((other) => [other, complaintOf(other)]);
}

/** `evidence` is what the run goes by. An alarm that is part of that is what the author asked for. */
export function throwIfRefused(alarms: Alarm[], evidence: Element[] = []): void {
  const isOther = (alarm: Element): boolean =>
    !evidence.some((one) => contains(one, alarm) || contains(alarm, one));
  const [, text] = alarms.find(([alarm, text]) => text && isOther(alarm)) ?? [];
  if (text) throw new Failure(`nothing new shows that it worked, and the page now shows ${text}`);
}
