/**
 * Input that the browser itself makes, so that its events are trusted. Points are in the top viewport. There
 * is no command for text: it would go wherever the focus is when it arrives, even to another origin's frame.
 */
export type InputCommand =
  /** Attaches the debugger. */
  | { type: 'prepare' }
  | { type: 'mouse'; phase: 'move' | 'down' | 'up'; x: number; y: number }
  /** A whole press. `modifiers` is Alt 1, Control 2, Meta 4 and Shift 8; `commands` are editing commands. */
  | {
      type: 'key';
      key: string;
      code: string;
      keyCode: number;
      text?: string;
      modifiers?: number;
      commands?: string[];
    };

export type SendInput = (command: InputCommand) => Promise<void>;
