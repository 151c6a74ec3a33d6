import { matches } from '../dom';
import { focusedElement } from '../input/focus';
import { Blocked } from '../outcomes';
import type { Hand } from './control';

/** Gives a field or an editor the focus, and touches it if it can be typed into. */
export async function beginTyping(hand: Hand, field: HTMLElement): Promise<Blocked | void> {
  const blocked = await hand.focus(field);
  if (blocked) return blocked;
  if (focusedElement(hand.reader) !== field) return new Blocked(() => 'unable to keep the focus');
  // Some fields are read-only until they have the focus, to keep autofill away.
  if (matches(field, '[readonly],[aria-readonly=true]')) return new Blocked(() => 'read-only');
  hand.touch(field);
}
