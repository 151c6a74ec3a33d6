import type { Hand } from '../control';

/** A choice takes several actions, on other elements than the step's target. */
export interface ChoiceHand extends Hand {
  /** Clicks an element once it is ready. A function finds it afresh as the page changes. False if it has gone. */
  press(element: Element | (() => Element | undefined)): Promise<boolean>;
  /** Waits for the page to answer the last action, and if `isThorough`, for its animations and timers too. */
  settle(isThorough?: boolean): Promise<unknown>;
  /** The next press completes the choice, and so may load another page. A command may also send a form. */
  finish(isCommand?: boolean): void;
  /** Whether the choice counts as made if the page is left from now on. */
  vouch(isMade: boolean): void;
  /** A request that has failed or is still open, to add to a message. */
  explainDelay(): string;
  /** What the step's query finds now, for a widget that the page has drawn again. */
  refind(): Element | undefined;
}
