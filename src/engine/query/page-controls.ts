/** What the controls around a list say about its pages. */
import { boxOf, childrenOf, closest, contains, isRendered, matches, member, parentOf } from '../dom';
import type { Reader } from './reader';

const PAGER = '[class*=pagin i],[class*=pager i],[aria-label*=pagin i]';
const CURRENT = '[aria-current]:not([aria-current=false]),.active,.current,.selected,[class$=this-page]';
const BACK_NAME = /^\W*(go to )?(the )?(first|prev(ious)?|newer)( page)?\W*$|^\|?[«‹←<]{1,2}$/i;
const BACK_MARK = '[rel~=prev],[rel~=first],.prev,.previous,[class$=-prev],:is(.prev,.previous)>*';
const REAL_LINK = 'a[href]:not([href^="#"],[href^=javascript],[href=""])';
/** An address that names a page of a list. `?p=7` may as well be a post. */
export const PAGED_ADDRESS = /[?&/](page|paged|offset|skip|cursor)[=/]|[?&]\w*_page=/i;

/** Libraries switch a link off by a class on it, or on its item. */
export const isSwitchedOff = (control: Element): boolean =>
  !isRendered(control) ||
  getComputedStyle(control).pointerEvents === 'none' ||
  control.querySelector(':disabled,[aria-disabled=true]') !== null ||
  [control, parentOf(control)!].some(
    (one) =>
      matches(one, '[disabled],[aria-disabled=true]') ||
      /(^|[\s_-])disabled(\s|$)/i.test(one.getAttribute('class') ?? ''),
  );

const boxAround = (row: Element | undefined, control: Element | undefined): Element | null | undefined =>
  row && closest(row, (above) => !control || contains(above, control));

/** The address, and any page number that is shown with the list. */
export function pageMarksOf(row: Element | undefined, control: Element | undefined): unknown[] {
  const around = boxAround(row, control);
  return [
    location.href,
    around?.textContent.match(/page\s*\d+|\d+\s*(of|[/–-])\s*\d+/gi),
    around?.querySelector('[aria-current=page],[aria-current=true]')?.textContent,
  ];
}

const END_MARKS = { first: /page\s*1\b|\b1\s*(of|[/–-])\s*\d/i, last: /\b(\d+)\s*(of|\/)\s*\1\b/i };

/** Whether a control that is still on leads no further: it links to this page, or the text by it says `3 of 3`. */
export function isAtEnd(end: keyof typeof END_MARKS, control: Element, rows: Element[]): boolean {
  if (matches(control, REAL_LINK) && (control as HTMLAnchorElement).href === location.href) return true;
  const says = (node: Node): boolean =>
    rows.some((row) => member(node, 'contains').call(node, row))
      ? !rows.includes(node as Element) && childrenOf(node as Element, null).some(says)
      : END_MARKS[end].test((node as HTMLElement).innerText ?? node.textContent);
  return says(boxAround(rows[0], control) ?? control);
}

export const isLaterPage = (address: string): boolean =>
  /[?&/](paged?[=/]([2-9]|\d\d)|(offset|skip)=[1-9])/i.test(address);

/** Whether the page's path is that of this address, page numbers aside. */
export function isSameList(address: string): boolean {
  const [one, other] = [new URL(address), location].map(({ pathname }) =>
    pathname.replace(/page|[\d/]/g, ''),
  );
  return one === other;
}

const listPathOf = ({ origin, pathname }: Location | HTMLAnchorElement): string =>
  origin + pathname.replace(/(\/page\/\d+)?\/?$/, '');

/** Whether the page's pager leads anywhere. */
export const hasOtherPages = (reader: Reader): boolean =>
  reader
    .selectAll(`:is(${PAGER}) :is(a[href],button)`)
    .some((control) => /next|prev|^2$/i.test(reader.read(control)) && !isSwitchedOff(control));

/** The box around a control that may hold the rest of its pager. */
function pagerOf(control: Element, row: Element | undefined): Element {
  let pager = parentOf(control)!;
  for (let levels = 2; levels && row && !contains(parentOf(pager) ?? row, row); levels--)
    pager = parentOf(pager)!;
  return pager;
}

/**
 * A control that leads back towards the first page. The layer does not name it, so it must be a link to another page
 * of this very address, or be beside the `next` control, or be in the page's one pager.
 */
export function wayBack(reader: Reader, rows: Element[], next: Element | undefined): Element | undefined {
  const pagers = next ? [pagerOf(next, rows[0])] : reader.selectAll(PAGER);
  const ours = new Set(rows);
  const isOfThisList = (control: HTMLAnchorElement): boolean => {
    if (matches(control, REAL_LINK))
      return listPathOf(control) === listPathOf(location) && control.href !== location.href;
    if (!next) return pagers.length > 0 && pagers.every((pager) => contains(pagers[0]!, pager));
    return !isRendered(next) || Math.abs(boxOf(control).top - boxOf(next).top) < boxOf(next).height * 2;
  };
  const places = pagers.length || !PAGED_ADDRESS.test(location.href) ? pagers : [document.body];
  const inPlaces = (selector: string): Element[] =>
    places.flatMap((box) => [...box.querySelectorAll(selector)]);
  const controls = (inPlaces('a,button,[role=button]') as HTMLAnchorElement[]).filter(
    (control) =>
      control !== next &&
      !closest(control, (above) => ours.has(above)) &&
      isOfThisList(control) &&
      !isSwitchedOff(control),
  );
  const isOnLaterNumber = inPlaces(CURRENT).some(({ textContent }) => +textContent > 1);
  return (
    controls.find(({ textContent }) => isOnLaterNumber && textContent.trim() === '1') ??
    controls.find(
      (control) => matches(control, BACK_MARK) || BACK_NAME.test(reader.read(control) || control.title),
    )
  );
}
