/** Makes a choice among options, and confirms it by what the widget then holds. */
import { contains, matches } from '../../dom';
import { focusedElement, moveFocus } from '../../input/focus';
import { Failure } from '../../outcomes';
import type { Holds } from '../control';
import {
  chipsOf,
  heldAmong,
  heldOutright,
  isAbridged,
  isAmong,
  isHeld,
  isMarked,
  keeps,
  mentions,
  shows,
  showsInBox,
  unconfirmed,
} from './held';
import { drawnOptions, findOption, scan } from './options';
import type { Popup } from './popup';
import { isTicked, showsTick } from './ticks';
import { BUTTON } from './widget';
import { labelOf, optionNamed, TAKES_ONE, TEXT_BOX, type Option } from './wording';

const COMMAND = `:is([role=menuitem],:is(${BUTTON}):not([role]:not([role=button]))):not([aria-pressed],[aria-selected],:has(input))`;

/** A widget may leave what it holds out of its list. */
async function locate(popup: Popup, text: string): Promise<Option> {
  const held = heldOutright(popup);
  return held?.find((option) => labelOf(option) === text) ?? findOption(popup, text, held);
}

async function pick(popup: Popup, text: string): Promise<void> {
  const find = (): Element | undefined => optionNamed(drawnOptions(popup), text)?.element;
  if (await popup.pick(find)) return;
  // A list may scroll to its own choice just after it has opened.
  await findOption(popup, text);
  if (!(await popup.pick(find))) throw new Failure('its options keep changing');
}

/** A click tells a tick from a badge. If it took the tick away, the option was held, and a second puts it back. */
async function add(popup: Popup, option: Option, text: string): Promise<void> {
  const hadTick = showsTick(popup, option);
  if (hadTick) popup.hand.vouch(false);
  await pick(popup, text);
  const drawn = drawnOptions(popup).find((other) => isAmong([option], other));
  if (!drawn || showsTick(popup, drawn) === hadTick) return;
  popup.usesTicks = true;
  if (hadTick) await pick(popup, text);
}

/** Only once it has lost the focus does a widget's box show its value, and not what was typed or clicked. */
async function leave(popup: Popup): Promise<void> {
  const { hand, widget } = popup;
  await popup.close();
  const box = focusedElement(hand.reader) as HTMLInputElement;
  if (matches(box, ':read-write') && box.value && contains(widget.face, box)) {
    moveFocus(box, null);
    await hand.settle();
    moveFocus(null, box);
    await hand.settle();
    await popup.close();
  }
  popup.typed = undefined;
}

export async function chooseOne(popup: Popup, text: string): Promise<Holds> {
  const { hand } = popup;
  const { control, backing } = popup.widget;
  const before = String(popup.values());
  const option = await locate(popup, text);
  const { element } = option;
  const listed = drawnOptions(popup);
  const isCommand =
    !heldOutright(popup) &&
    matches(element, COMMAND) &&
    control &&
    !matches(control, `${TEXT_BOX},[role=combobox]`);
  // A second click may take a choice back. Where nothing is selected, what the widget shows is its placeholder.
  const isSelected = shows(popup, option) && listed.some(({ element }) => element.ariaSelected === 'true');
  if (isCommand ? isTicked(popup, option) : isSelected || isHeld(popup, option)) {
    await popup.putBack();
    return keeps(popup, [option], before);
  }

  const showsOther = (): boolean =>
    !isAbridged(popup) && listed.some((other) => other.element !== element && shows(popup, other));
  const wasInBox = showsInBox(popup, option);
  const isShown = (): boolean =>
    popup.isGone() ||
    (backing || !control
      ? isHeld(popup, option)
      : shows(popup, option) ||
        (!wasInBox && showsInBox(popup, option) && !showsOther()) ||
        (mentions(popup, option) && String(popup.values()) !== before && !showsOther()));
  hand.finish(Boolean(isCommand));
  await (isCommand ? pick(popup, text) : add(popup, option, text));
  const isAnswered = await hand.eventually(() => isShown() || !popup.isOpen() || isHeld(popup, option));
  // A list that stays open may send what it holds as it closes, whatever that is.
  if (popup.isOpen()) hand.vouch(isAnswered);
  // An item of a menu keeps no state, so the menu's closing is all that can show that it was taken.
  if (isCommand && isAnswered && (element.role || !showsOther())) return () => true;
  await leave(popup);
  // A menu of ticks says nothing on its button, so there is nothing to wait for.
  if (!(element.ariaChecked ? isShown() : await hand.eventually(isShown))) {
    if (backing || (showsOther() && !element.ariaChecked)) throw unconfirmed(popup);
    const reopened = await findOption(popup, text);
    if (!(await hand.eventually(() => isMarked(popup, reopened)))) throw unconfirmed(popup);
    await popup.putBack();
  }
  return keeps(popup, [option], before);
}

/** Takes one value out of a multiple choice: by its option, by its cross, or by clicking it and pressing Backspace. */
async function drop(popup: Popup, option: Option): Promise<void> {
  const { hand, widget } = popup;
  const label = labelOf(option);
  const cross = (): Element | undefined => optionNamed(chipsOf(popup), label)?.element;
  const chip = widget.backing && popup.phrases().find(({ text }) => text === label);
  await popup.open();
  const hasCross = cross();
  if (isAmong(drawnOptions(popup), option) || !(hasCross ?? chip)) {
    await findOption(popup, label);
    return pick(popup, label);
  }
  await hand.press(hasCross ? cross : chip!.element);
  if (!hasCross) await popup.key('Backspace');
  await hand.settle();
}

/** All that the widget holds, wherever in its list that is. */
async function survey(popup: Popup): Promise<Option[]> {
  await popup.untype();
  const outright = heldOutright(popup);
  if (outright) return outright;
  const held: Option[] = [];
  await popup.open();
  await scan(popup, (options) =>
    heldAmong(popup, options).forEach((option) => isAmong(held, option) || held.push(option)),
  );
  return held;
}

const without = (options: Option[], others: Option[]): Option[] =>
  options.filter((option) => !isAmong(others, option));

export async function chooseSet(popup: Popup, texts: string[]): Promise<Holds> {
  const { hand } = popup;
  const before = String(popup.values());
  // Nothing is changed until every option is known to be there.
  const wanted: Option[] = [];
  for (const text of texts) wanted.push(await locate(popup, text));
  const isSingle = ({ element }: Option): boolean =>
    popup.widget.backing?.multiple === false ||
    matches(element, '[type=radio],[role$=radio],[role=menuitem]:not(:has(input)),[role=tab]');
  if (wanted[1] && isSingle(wanted[1])) throw new Failure(TAKES_ONE);

  const differences = (held: Option[]): number => without(wanted, held).length + without(held, wanted).length;
  const finishIfLast = (): unknown => differences(heldAmong(popup)) < 2 && hand.finish();
  const addMissing = async (): Promise<void> => {
    for (const text of texts) {
      const option = await locate(popup, text);
      if (isHeld(popup, option)) continue;
      finishIfLast();
      await add(popup, option, text);
    }
  };
  await addMissing();
  const extras = without(await survey(popup), wanted);
  for (const extra of extras) {
    // One may take others with it, as "All" does.
    if (extra !== extras[0] && !isAmong(await survey(popup), extra)) continue;
    finishIfLast();
    await drop(popup, extra);
  }
  if (extras.length) await addMissing();

  const isExact = async (): Promise<boolean> => popup.isGone() || !differences(await survey(popup));
  if (!(await isExact())) {
    // The page may yet be saving the last change.
    await hand.eventually(() => !differences(heldAmong(popup)));
    if (!(await isExact())) throw unconfirmed(popup);
  }
  const isInDoubt = (option: Option): boolean => showsTick(popup, option) && !isHeld(popup, option);
  if (!heldOutright(popup) && drawnOptions(popup).some(isInDoubt)) throw unconfirmed(popup);
  hand.vouch(true);
  const isKept = keeps(popup, wanted, before);
  const holds = (): boolean => isKept() && !without(heldOutright(popup) ?? [], wanted).length;
  await popup.close();
  if (!holds()) throw unconfirmed(popup);
  return holds;
}
