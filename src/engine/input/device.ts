import type { Key } from '../../ir/keys';

export interface Point {
  /** The innermost element at the point, which is what a real pointer would hit. */
  hit: Element;
  /** In the viewport of the hit's own document. */
  x: number;
  y: number;
}

/** Which button, and with which keys held. */
export interface Press extends EventModifierInit {
  /** Left 0, middle 1, right 2. */
  button?: number;
  /** 2 for the second click of a double click. */
  detail?: number;
}

/** The page as input sees it: through shadow roots and same-origin frames. */
export interface DeepDom {
  shadowOf(element: Element): ShadowRoot | null;
  selectAll(selector: string): Element[];
}

/** The page moved before the press arrived. It was told nothing, and the button is up again. */
export class Missed extends Error {
  override message = 'it moved from under the pointer';
}

/** A mouse and a keyboard. They send what they are told to, where they are told to, and check nothing else. */
export interface Device {
  /** Whether the browser takes it for a person's: it makes `:hover` match, and opens choosers. */
  isTrusted: boolean;
  /** The same device made of synthetic events, for what only a person could finish or what must not stray. */
  scripted: Device;
  /** Comes before any measuring, since it can move the page. */
  prepare(): Promise<void>;
  /** While the button is down this drags, and begins HTML drag and drop where the browser would. */
  move(point: Point): Promise<void>;
  /** May throw `Missed`. */
  down(point: Point, press?: Press): Promise<void>;
  /** With no point, the button comes up where it clicks nothing. */
  up(point?: Point): Promise<void>;
  /** Presses and releases a key on whatever has the focus, or does only one of the two. */
  key(key: Key, only?: 'down' | 'up'): Promise<void>;
  /** Replaces the text of a field that has the focus, in one edit. */
  text(field: HTMLInputElement | HTMLTextAreaElement, text: string): void;
  /** Tells the page that the edit is over, if the browser will not when the field is left. */
  endEdit(field: Element): void;
}
