import { matches } from '../dom';
import { Failure } from '../outcomes';
import { microtasks } from '../activity/clock';
import type { ActionContext } from './context';
import { checkFilled, focusedElement } from '../input/focus';
import { FRAME } from '../input/hit-test';
import { defaultButtonOf, doDefault } from '../input/key-defaults';
import { submitting } from './submission';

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
const ALIASES: Record<string, string> = {
  ' ': 'space',
  ',': 'comma',
  '-': 'minus',
  '.': 'period',
  '/': 'slash',
  esc: 'escape',
  return: 'enter',
};
const MODIFIERS = /^((alt|control|ctrl|meta|cmd|controlormeta|shift)\+)*/i;

/** Reads a key as `KeyboardEvent.key` names it, after any modifiers: `Enter`, `a`, `Control+Shift+k`. */
export function parseKey(chord: string): Key {
  const prefix = MODIFIERS.exec(chord)![0];
  const held = prefix.replace(/controlormeta/i, /Mac/.test(navigator.platform) ? 'meta' : 'ctrl');
  const [altKey, ctrlKey, metaKey, shiftKey] = [/alt/i, /control|ctrl/i, /meta|cmd/i, /shift/i].map((name) =>
    name.test(held),
  );
  const given = chord.slice(prefix.length);
  const wanted = ALIASES[given.toLowerCase()] ?? given.toLowerCase();
  const name = Object.keys(KEY_CODES).find((known) => known.toLowerCase() === wanted);
  const isCharacter = [...given].length === 1;
  const functionKey = /^f(\d\d?)$/.exec(wanted);
  if (!name && !isCharacter && !functionKey) throw new Failure(`"${chord}" is not a key`);

  const upper = given.toUpperCase();
  const key =
    name === 'Space' ? ' ' : isCharacter && !shiftKey ? given : isCharacter ? upper : (name ?? upper);
  const family = /^\d$/.test(upper) ? 'Digit' : /^[A-Z]$/.test(upper) ? 'Key' : '';
  const keyCode = name
    ? KEY_CODES[name]
    : functionKey
      ? 111 + Number(functionKey[1])
      : family
        ? upper.charCodeAt(0)
        : 0;
  const text =
    altKey || ctrlKey || metaKey
      ? undefined
      : key === 'Enter'
        ? '\r'
        : isCharacter || key === ' '
          ? key
          : undefined;
  return {
    key,
    code: name ?? (family || functionKey ? family + upper : ''),
    keyCode,
    text,
    altKey,
    ctrlKey,
    metaKey,
    shiftKey,
  };
}

export function keyEvent(type: string, key: Key): KeyboardEvent {
  const keyCode = type === 'keypress' ? key.text!.charCodeAt(0) : key.keyCode;
  const charCode = type === 'keypress' ? keyCode : 0;
  return new KeyboardEvent(type, {
    ...key,
    keyCode,
    charCode,
    which: keyCode,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
}

/** Presses and releases a key on whatever has the focus. */
export async function sendKey({ reader, real }: ActionContext, chord: string): Promise<void> {
  const key = parseKey(chord);
  if (real) return real.pressKey(key);
  const send = async (type: string): Promise<boolean> => {
    const proceeds = focusedElement(reader).dispatchEvent(keyEvent(type, key));
    await microtasks();
    return proceeds;
  };
  if ((await send('keydown')) && (!key.text || (await send('keypress')))) doDefault(reader, key);
  await microtasks();
  await send('keyup');
}

export async function keypress(context: ActionContext): Promise<void> {
  const { reader, memory, step } = context;
  const { text } = parseKey(step.key!);
  const element = focusedElement(reader);
  context.trace.aim?.([element]);
  if (matches(element, FRAME)) throw new Failure("the focus is in another origin's frame");
  if (memory.uncommitted && element === document.body)
    throw new Failure('the field that was filled has lost the focus');

  const form = text === '\r' && matches(element, 'input,button') ? (element as HTMLInputElement).form : null;
  const isHeldBack = form && element.localName === 'input' && defaultButtonOf(form)?.disabled;
  checkFilled(memory);
  context.touch(element);
  memory.uncommitted = memory.filled = undefined;
  await submitting(context, form, () => sendKey(context, step.key!));
  // The page may have a use of its own for the key.
  if (isHeldBack && !(await context.within(300, context.watcher.hasChanged))) {
    throw new Failure('the form was not submitted, because its submit button is disabled');
  }
}
