import type { Device } from '../input/device';
import type { Blocked } from '../outcomes';
import type { Reader } from '../query/reader';

/** What a control is worked with. The step that lends it looks after the target, the waiting and the run. */
export interface Hand {
  device: Device;
  reader: Reader;
  /** Blocked if the field went, or became another row's, as the focus moved. */
  focus(field: HTMLElement): Promise<Blocked | void>;
  click(field: HTMLElement): Promise<Blocked | void>;
  /** Must come just before the first event that the page could act on. `click` does so itself. */
  touch(field: Element): void;
  /** Stands still while the page is leaving, and throws if the run has ended. */
  proceed(): Promise<void>;
  /** Whether a condition comes to hold before the page has finished its work. */
  eventually(condition: () => unknown): Promise<boolean>;
  /** Fails the step, after `undo`, unless the page takes the value. */
  confirm(field: Element, isTaken: () => boolean, undo?: () => void): Promise<void>;
  /** The field, or the one that the page has drawn in its place. */
  latest<Field extends HTMLElement>(field: Field): Field;
  /** Whether the row that the field was chosen by has left its list. */
  hasLostRow(): boolean;
}

/** Whether a field still has what it was given. A field that is gone cannot be said to have lost it. */
export type Holds = () => boolean;

/** One kind of control: how it is recognised, set and read back. */
export interface Control<Field extends HTMLElement = HTMLElement> {
  recognises(field: HTMLElement): boolean;
  /** Blocked before anything is touched, if another try may do better. */
  set(hand: Hand, field: Field, text: string): Promise<Blocked | Holds>;
  /** Whether a field in a page that was loaded again has the value. */
  shows(field: Field, text: string): boolean;
  /** Whether the field is typed into: it keeps the focus, and being set twice does no harm. */
  isTyped: boolean;
}
