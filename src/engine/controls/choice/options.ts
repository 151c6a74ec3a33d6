/** Finds an option in an open list: among those drawn, by searching, or by scrolling. */
import { nextFrame, nextTask } from '../../activity/clock';
import { boxOf, closest, contains, isRendered, matches, ownText, parentOf } from '../../dom';
import { Failure } from '../../outcomes';
import type { Reader } from '../../query/reader';
import type { Popup } from './popup';
import { hidesTick } from './ticks';
import { BUTTON, OPTION, outermost } from './widget';
import { isWordy, labelOf, miss, optionNamed, toldApart, wordsOf, type Option } from './wording';

/** A list that has shown this many may have no end. */
const MAX_OPTIONS = 5000;

const bodyOf = (reader: Reader, element: Element): Element =>
  (element.localName === 'input' && reader.labelsOf(element).find(isRendered)) || element;

function optionAt(reader: Reader, element: Element): Option {
  const body = bodyOf(reader, element);
  const words = wordsOf(reader, body);
  const name = element.ariaLabel || (words.length ? '' : reader.read(element));
  const { cursor, pointerEvents } = getComputedStyle(body);
  return {
    element,
    names: [
      words.join(' ') || name,
      element.getAttribute('data-value') ?? element.getAttribute('value') ?? '',
      name,
      words[0] ?? '',
    ],
    isDisabled:
      isOff(element) ||
      cursor === 'not-allowed' ||
      (pointerEvents === 'none' &&
        body.localName !== 'input' &&
        getComputedStyle(parentOf(body)!).pointerEvents !== 'none'),
  };
}

export const isOff = (element: Element): boolean =>
  closest(element, (above) => matches(above, ':disabled,[aria-disabled=true]')) !== null;

/** The row around a text, which may also hold a tick. */
const rowOf = (text: Element): Element =>
  closest(
    text,
    (row) =>
      parentOf(row)!.textContent !== text.textContent ||
      boxOf(parentOf(row)!).height > boxOf(text).height + 20,
  )!;

/** Known by their roles, or else by their states, or else as links and items, or else as lines of text. */
export function drawnOptions(popup: Popup): Option[] {
  const { reader } = popup.hand;
  const all = popup.all('*');
  const shown = (selector: string): Element[] =>
    all.filter((element) => matches(element, selector) && isRendered(bodyOf(reader, element)));
  const kinds = [
    // An option may hold a checkbox.
    () => [...outermost(shown(`:is(${OPTION}):not([role=treeitem])`)), ...shown('[role=treeitem]')],
    () => shown('[aria-selected],[aria-pressed]'),
    () =>
      shown(`:is(${BUTTON},li):not(:has(${BUTTON},li))`).filter(({ textContent }) => isWordy(textContent)),
    () => outermost(shown('*').filter(ownText)).map(rowOf),
  ];
  for (const kind of kinds) {
    const options = kind().map((element) => optionAt(reader, element));
    popup.usesTicks ||= options.some((option) => hidesTick(popup, option));
    if (options.length) return toldApart(options);
  }
  return [];
}

/** Shows `look` each part of a list that draws or loads its options as it scrolls, until it finds something. */
export async function scan<Found>(
  popup: Popup,
  look: (options: Option[]) => Found,
): Promise<Found | undefined> {
  const { hand } = popup;
  let options: Option[] = [];
  await hand.eventually(() => (options = drawnOptions(popup)).length);
  let found = look(options);
  const scroller = closest(
    options[0]?.element ?? null,
    (box) => box.scrollHeight > box.clientHeight + 9 && getComputedStyle(box).overflowY !== 'visible',
  );
  const { control, root } = popup.widget;
  if (found || !scroller || contains(scroller, control ?? parentOf(root))) return found;
  // What a search has not found is not worth loading more pages for.
  const end = popup.box() ? scroller.scrollHeight : Infinity;
  await hand.settle(true);
  for (let top = 0, seen = 0, refusals = 0; seen < MAX_OPTIONS * 2; seen += options.length + 1) {
    scroller.scrollTo({ top, behavior: 'instant' });
    // The browser's own event comes only with the next frame, and never in a hidden tab.
    scroller.dispatchEvent(new Event('scroll'));
    await nextTask();
    const view = boxOf(scroller);
    const isLast = (): boolean =>
      scroller.scrollTop + scroller.clientHeight > Math.min(end, scroller.scrollHeight) - 2;
    const boxes = (): DOMRect[] =>
      (options = drawnOptions(popup)).map(({ element }) => boxOf(element)).sort((a, b) => a.top - b.top);
    const fillsView = (): boolean =>
      boxes().some(({ top, bottom, height }) => top < view.bottom && bottom + 2 * height > view.bottom);
    const mayGrow = (): boolean => isLast() || !fillsView();
    if (mayGrow()) await nextFrame();
    if (mayGrow()) await hand.settle();
    // A row that has the focus stays drawn, however far away it is.
    const edge = boxes().reduce(
      (edge, { top, bottom, height }) => (top < edge + height ? Math.max(edge, bottom) : edge),
      view.bottom,
    );
    if ((found = look(options)) || isLast() || (top && !scroller.scrollTop && ++refusals > 3)) return found;
    top = scroller.scrollTop + edge - view.top - 9;
  }
  throw new Failure(`the list has more than ${MAX_OPTIONS} options`);
}

/** Leaves the option drawn. Fails, with those that it saw, if there is none. */
export async function findOption(popup: Popup, text: string, unlisted: Option[] = []): Promise<Option> {
  const { hand } = popup;
  const labels = new Set<string>();
  const look = (options = drawnOptions(popup)): Option | undefined => {
    // What a search shows may be only a notice that it found nothing.
    const start = popup.typed ? text.slice(0, 2).toLowerCase() : '';
    for (const option of options)
      if (!hand.reader.withholds(option.element) && labelOf(option).toLowerCase().includes(start))
        labels.add(labelOf(option));
    return optionNamed(options, text);
  };
  const lookWell = async (): Promise<Option | undefined> =>
    (await scan(popup, look)) ?? ((await hand.eventually(look)) ? look() : undefined);

  await popup.open();
  let option = look();
  const isSearchable = !option && popup.box();
  // A server may search only a part of what its options say.
  for (const query of isSearchable ? new Set([text, text.split(/[\s,]/)[0] || text]) : []) {
    if (option) break;
    await popup.open();
    await popup.type(query);
    option = await lookWell();
  }
  if (option) return option;
  await popup.untype();
  option = (await lookWell()) ?? optionNamed(unlisted, text);
  if (option) return option;
  throw popup.isOpen() || isSearchable
    ? miss(hand, text, [...labels])
    : new Failure('no list of options came up');
}
