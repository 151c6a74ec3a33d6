/** The tick that a list draws beside what it holds, where its options say nothing of their state. */
import { matches } from '../../dom';
import type { Popup } from './popup';
import { inside, isWordy, type Option } from './wording';

/** By an icon's name, or the sign itself. An empty box is often called "checkbox". */
const TICK = /\bcheck(?!.?box)|✓|✔/i;
const STATED = '[aria-checked],[aria-pressed],[aria-selected],:has(input)';

/** For each tick in an option, whether it can be seen. */
const ticksIn = ({ hand }: Popup, { element }: Option): boolean[] =>
  (matches(element, STATED) ? [] : inside(hand.reader, element, 'svg,i,span'))
    .filter((part) => !isWordy(part.textContent) && TICK.test(part.outerHTML))
    .map((part) => part.checkVisibility({ visibilityProperty: true, opacityProperty: true }));

export const hidesTick = (popup: Popup, option: Option): boolean => ticksIn(popup, option).includes(false);

export const showsTick = (popup: Popup, option: Option): boolean =>
  ticksIn(popup, option).includes(true) && !hidesTick(popup, option);

/** A tick may be only a badge, as for "verified", until the list is seen to hide one. */
export const isTicked = (popup: Popup, option: Option): unknown =>
  popup.usesTicks && showsTick(popup, option);
