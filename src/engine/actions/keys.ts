import { microtasks } from '../timing';
import type { ActionContext } from './context';
import { focusedElement } from './focus';

const KEY_CODES: Record<string, number> = { Tab: 9, Enter: 13, Escape: 27 };

export async function keypress(context: ActionContext): Promise<void> {
  const key = context.step.key!;
  const keyCode = KEY_CODES[key] ?? 0;
  const element = focusedElement(context.reader);
  context.aim([element]);
  context.touch(element);
  context.memory.uncommitted = undefined;
  if (context.real)
    return context.real({ type: 'key', key, code: key, keyCode, text: key === 'Enter' ? '\r' : undefined });
  const init = { key, code: key, keyCode, which: keyCode, bubbles: true, cancelable: true, composed: true };
  const send = (type: string): boolean => element.dispatchEvent(new KeyboardEvent(type, init));
  if (send('keydown') && key === 'Enter' && send('keypress'))
    (element as HTMLInputElement).form?.requestSubmit();
  await microtasks();
  send('keyup');
}
