import { closest, matches } from '../dom';
import { microtasks } from '../timing';
import type { ActionContext } from './context';
import { focusedElement, moveFocus } from './focus';
import { readyTarget, type Target } from './target';

const FOCUSABLE = 'a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]';

async function pressSynthetic(context: ActionContext, { hit, x, y }: Target): Promise<void> {
  const send = async (type: string, buttons = 0): Promise<boolean> => {
    const bubbles = !type.endsWith('enter');
    const init = {
      ...{ bubbles, cancelable: bubbles, composed: true, view: hit.ownerDocument.defaultView },
      ...{
        clientX: x,
        clientY: y,
        screenX: x,
        screenY: y,
        buttons,
        detail: /down|up|click/.test(type) ? 1 : 0,
      },
      ...{ pointerId: 1, pointerType: 'mouse', isPrimary: true, pressure: buttons / 2 },
    };
    const proceeds = hit.dispatchEvent(
      new (type.startsWith('mouse') ? MouseEvent : PointerEvent)(type, init),
    );
    await microtasks();
    return proceeds;
  };
  for (const phase of ['over', 'enter', 'move']) {
    await send(`pointer${phase}`);
    await send(`mouse${phase}`);
  }
  const wantsMouse = await send('pointerdown', 1);
  if (!wantsMouse || (await send('mousedown', 1))) {
    const focusable = closest(hit, (element) => matches(element, FOCUSABLE));
    moveFocus(focusedElement(context.reader), focusable as HTMLElement | null);
  }
  await send('pointerup');
  if (wantsMouse) await send('mouseup');
  await send('click');
}

export async function press(context: ActionContext, target: Target): Promise<void> {
  context.memory.uncommitted = undefined;
  if (!context.real) return pressSynthetic(context, target);
  const { x, y } = target;
  for (const phase of ['move', 'down', 'up'] as const) await context.real({ type: 'mouse', phase, x, y });
}

export async function click(context: ActionContext): Promise<void> {
  const target = await readyTarget(context);
  context.touch(target.element);
  await press(context, target);
}
