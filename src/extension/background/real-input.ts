/** Sends input through the debugger, which is attached only while it is in use. */
import type { InputCommand } from '../../engine/input/commands';
import { messageOf } from '../rpc';

const IDLE_MS = 3000;
/** Detaching would lose a drag that is under way. */
const IDLE_PRESSED_MS = 60_000;
const MOUSE_EVENTS = { move: 'mouseMoved', down: 'mousePressed', up: 'mouseReleased' };
const BUTTON_BITS = { left: 1, right: 2, middle: 4 };

interface Attachment {
  ready: Promise<unknown>;
  sending: number;
  idle?: ReturnType<typeof setTimeout>;
}

const attachments = new Map<number, Attachment>();

export const isAttached = (tabId: number): boolean => attachments.has(tabId);

const detach = (tabId: number): Promise<void> => chrome.debugger.detach({ tabId }).catch(() => {});

/** An attachment outlives the worker that made it, but that worker's idle timer does not. */
const leftoversDetached = chrome.debugger
  .getTargets()
  .then((targets) => Promise.all(targets.map(({ attached, tabId }) => attached && tabId && detach(tabId))));

chrome.debugger.onDetach.addListener(({ tabId }) => attachments.delete(tabId!));

async function attach(tabId: number): Promise<void> {
  await leftoversDetached;
  try {
    await chrome.debugger.attach({ tabId }, '1.3');
  } catch (error) {
    attachments.delete(tabId);
    throw new Error(`real input is not available: ${messageOf(error)}`, { cause: error });
  }
  // In a hidden tab a mouse move would otherwise stall for seconds.
  await chrome.debugger.sendCommand({ tabId }, 'Emulation.setFocusEmulationEnabled', { enabled: true });
}

function protocolCalls(command: InputCommand): [string, Record<string, unknown>][] {
  switch (command.type) {
    case 'prepare':
      return [];
    case 'mouse': {
      const { phase, x, y, button, modifiers } = command;
      const buttons = button && phase !== 'up' ? BUTTON_BITS[button] : 0;
      const clickCount = phase === 'move' ? 0 : command.clickCount;
      const event = { type: MOUSE_EVENTS[phase], x, y, button, buttons, clickCount, modifiers };
      return [['Input.dispatchMouseEvent', { ...event, force: buttons ? 0.5 : 0 }]];
    }
    case 'key': {
      const { key, code, keyCode, text, modifiers, commands, only } = command;
      const common = { key, code, modifiers, windowsVirtualKeyCode: keyCode };
      const down = { type: text ? 'keyDown' : 'rawKeyDown', ...common, text, commands };
      const up = { type: 'keyUp', ...common };
      return (only ? [{ down, up }[only]] : [down, up]).map((event) => ['Input.dispatchKeyEvent', event]);
    }
  }
}

/** The debugger stays attached for `idleMs` after the work. */
export async function withDebugger<Result>(
  tabId: number,
  work: () => Promise<Result>,
  idleMs = IDLE_MS,
): Promise<Result> {
  const attachment = attachments.get(tabId) ?? { ready: attach(tabId), sending: 0 };
  attachments.set(tabId, attachment);
  clearTimeout(attachment.idle);
  attachment.sending++;
  try {
    await attachment.ready;
    return await work();
  } finally {
    const detachIfCurrent = (): unknown =>
      attachments.get(tabId) === attachment && attachments.delete(tabId) && detach(tabId);
    if (--attachment.sending === 0) attachment.idle = setTimeout(detachIfCurrent, idleMs);
  }
}

export function sendInput(tabId: number, command: InputCommand): Promise<void> {
  const isPressed = command.type === 'mouse' && command.button && command.phase !== 'up';
  const send = async (): Promise<void> => {
    for (const [method, params] of protocolCalls(command))
      await chrome.debugger.sendCommand({ tabId }, method, params);
  };
  return withDebugger(tabId, send, isPressed ? IDLE_PRESSED_MS : IDLE_MS);
}
