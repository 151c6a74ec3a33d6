/** Keys, as steps name them. */

const MODIFIERS = { ctrlKey: 'Control', metaKey: 'Meta', altKey: 'Alt', shiftKey: 'Shift' } as const;

export function heldKeys(event: MouseEvent | KeyboardEvent): string[] | undefined {
  const held = Object.entries(MODIFIERS).flatMap(([flag, name]) =>
    event[flag as keyof typeof MODIFIERS] ? name : [],
  );
  return held.length ? held : undefined;
}

/** A key that is a command to the page, as opposed to editing text or moving about. */
export function shortcutOf(event: KeyboardEvent, isTyping: boolean): string | undefined {
  const { key, ctrlKey, metaKey, altKey } = event;
  const isCombined = key === 'Enter' && (ctrlKey || metaKey || altKey);
  const isCommand = !isTyping && /^(Delete|Backspace|F2)$/.test(key);
  return isCombined || isCommand ? [...(heldKeys(event) ?? []), key].join('+') : undefined;
}
