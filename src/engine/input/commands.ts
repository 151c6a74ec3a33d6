/** In the order of `MouseEvent.button`. */
export const BUTTONS = ['left', 'middle', 'right'] as const;

/**
 * Input that the browser itself makes, so that its events are trusted. Points are in the top viewport. There
 * is no command for text: it would go wherever the focus is when it arrives, even to another origin's frame.
 * `modifiers` is Alt 1, Control 2, Meta 4 and Shift 8.
 */
export type InputCommand =
  /** Attaches the debugger. */
  | { type: 'prepare' }
  /** `button` is the one that is down, or that goes down or up. */
  | {
      type: 'mouse';
      phase: 'move' | 'down' | 'up';
      x: number;
      y: number;
      button?: (typeof BUTTONS)[number];
      clickCount?: number;
      modifiers?: number;
    }
  /** A whole press, or `only` half. `commands` are editing commands. */
  | {
      type: 'key';
      key: string;
      code: string;
      keyCode: number;
      text?: string;
      modifiers?: number;
      commands?: string[];
      only?: 'down' | 'up';
    };

export type SendInput = (command: InputCommand) => Promise<void>;
