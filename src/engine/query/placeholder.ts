/** How a page says that its content is yet to come. */
import { closest, isInView, isRendered, matches, rawTextOf } from '../dom';
import type { Reader } from './reader';

const SPINNER = '[role=progressbar]:not([aria-valuenow]),progress:indeterminate';
const STAND_IN = `${SPINNER},[class*=skeleton i]`;
const SAYS_LOADING =
  /^\s*(loading|please wait|chargement|carr?e?gando|caricamento|(wird ge)?laden|lädt|laddar|ładowanie|yükleniyor|загрузка|正在加载|加载中|載入中|読み込み中|로딩)(?![a-z]).{0,30}(…|\.{3})\s*$/i;

/** Whether an element only stands in for what is to come. */
export function isPlaceholder(element: Element): boolean {
  const text = rawTextOf(element);
  if (text.trim()) return SAYS_LOADING.test(text) && isSeen(element);
  return [element, ...element.querySelectorAll(STAND_IN)].some(
    (one) => matches(one, STAND_IN) && isSeen(one),
  );
}

const isSeen = (element: Element): boolean =>
  isInView(element) && isRendered(element) && element.checkVisibility({ opacityProperty: true });

/** A spinner in a side bar, or in a row that has content, stands for something else, such as a job that is running. */
const isElsewhere = (box: Element): boolean =>
  matches(box, '[aria-hidden=true],nav,aside,footer') ||
  (matches(box, 'li,tr,[role=row]') && /\S/.test(box.textContent) && !/loading/i.test(box.textContent));

export const showsSpinner = (reader: Reader): boolean =>
  reader.selectAll(SPINNER).some((one) => isSeen(one) && !closest(one, isElsewhere));
