/** Makes a choice in whatever widget is there. */
import { matches } from '../../dom';
import type { Blocked } from '../../outcomes';
import type { Holds } from '../control';
import { text as textControl } from '../text';
import { chooseDate, monthsAmong } from './calendar';
import { ISO_DATE } from './dates';
import type { ChoiceHand } from './hand';
import { chooseOne, chooseSet } from './list';
import { chooseNatively } from './native';
import { Popup } from './popup';
import { NATIVE, widgetAt } from './widget';
import { inside } from './wording';

/** A list is the whole set. One value leaves the others of a multiple choice as they are. */
export async function makeChoice(
  hand: ChoiceHand,
  root: Element,
  value: string | string[],
): Promise<Blocked | Holds> {
  const { reader } = hand;
  const isSet = Array.isArray(value);
  const isDate = !isSet && ISO_DATE.exec(value)?.[0] === value;
  const isCalendar = isDate && monthsAmong(inside(reader, root, ':not(option)')).length;
  const widget = isCalendar ? { root, face: root } : widgetAt(reader, root);
  const { control } = widget;
  if (control && matches(control, '[type=date]')) {
    hand.finish();
    return textControl.set(hand, control as HTMLInputElement, String(value));
  }
  if (control && matches(control, NATIVE)) return chooseNatively(hand, control, [value].flat(), isSet);

  const popup = new Popup(hand, widget);
  try {
    if (isSet) return await chooseSet(popup, value);
    // A date may also be an option of a list.
    return (isDate && (await chooseDate(popup, value))) || (await chooseOne(popup, value));
  } catch (error) {
    hand.vouch(false);
    // The first failure is the one to report.
    await popup.putBack().catch(() => {});
    throw error;
  } finally {
    await popup.vanish();
  }
}
