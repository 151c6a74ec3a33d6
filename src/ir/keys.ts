/** The key names of a `keypress`, which the compiler checks and the engine presses. */
export interface Key extends KeyboardEventInit {
  key: string;
  /** What it types, if anything. */
  text?: string;
}

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Shift: 16,
  Control: 17,
  Alt: 18,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  Meta: 91,
  Comma: 188,
  Minus: 189,
  Period: 190,
  Slash: 191,
};
const ALIASES = new Map([
  [' ', 'space'],
  [',', 'comma'],
  ['-', 'minus'],
  ['.', 'period'],
  ['/', 'slash'],
  ['esc', 'escape'],
  ['return', 'enter'],
]);
const MODIFIERS = /^((alt|control|ctrl|meta|cmd|controlormeta|shift)\+)*/i;
const FUNCTION_KEY = /^f([1-9]|1\d|2[0-4])$/;

export const keyNames = (): string[] => Object.keys(KEY_CODES);

/** What follows the modifiers. */
export const keyOfChord = (chord: string): string => chord.replace(MODIFIERS, '');

function identify(given: string, isShifted: boolean): Pick<Key, 'key' | 'code' | 'keyCode'> | undefined {
  const [lower, upper] = [given.toLowerCase(), given.toUpperCase()];
  const name = keyNames().find((known) => known.toLowerCase() === (ALIASES.get(lower) ?? lower));
  const isCharacter = [...given].length === 1;
  if (name) {
    const key = name === 'Space' ? ' ' : isCharacter ? given : name;
    return { key, code: name, keyCode: KEY_CODES[name] };
  }
  if (FUNCTION_KEY.test(lower)) return { key: upper, code: upper, keyCode: 111 + Number(given.slice(1)) };
  if (!isCharacter) return undefined;
  const family = /^\d$/.test(upper) ? 'Digit' : /^[A-Z]$/.test(upper) ? 'Key' : '';
  const keyCode = family ? upper.charCodeAt(0) : 0;
  return { key: isShifted ? upper : given, code: family && family + upper, keyCode };
}

/** Reads a key as `KeyboardEvent.key` names it, after any modifiers: `Enter`, `a`, `Control+Shift+k`. */
export function parseKey(chord: string, isMac: boolean): Key | undefined {
  const held = MODIFIERS.exec(chord)![0].replace(/controlormeta/gi, isMac ? 'meta' : 'ctrl');
  const [altKey, ctrlKey, metaKey, shiftKey] = [/alt/i, /control|ctrl/i, /meta|cmd/i, /shift/i].map((name) =>
    name.test(held),
  );
  const given = keyOfChord(chord);
  const identity = identify(given, shiftKey!);
  if (!identity) return undefined;
  const { key } = identity;
  const typed = key === 'Enter' ? '\r' : key === ' ' || [...given].length === 1 ? key : undefined;
  const text = altKey || ctrlKey || metaKey ? undefined : typed;
  return { ...identity, text, altKey, ctrlKey, metaKey, shiftKey };
}
