/** Input that the browser itself makes, so that its events are trusted. Points are in the top viewport. */
export type InputCommand =
  /** Attaches the debugger. */
  | { type: 'prepare' }
  | { type: 'mouse'; phase: 'move' | 'down' | 'up'; x: number; y: number }
  | { type: 'text'; text: string }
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

export type RealInput = (command: InputCommand) => Promise<void>;
