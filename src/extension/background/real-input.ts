/** Sends input through the debugger, which is attached only while it is in use. */
import type { InputCommand } from '../../engine/input/commands';
import { messageOf } from '../rpc';

const IDLE_MS = 3000;
const MOUSE_EVENTS = { move: 'mouseMoved', down: 'mousePressed', up: 'mouseReleased' };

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
      const { phase, x, y } = command;
      const button =
        phase === 'move' ? {} : { button: 'left', clickCount: 1, buttons: phase === 'down' ? 1 : 0 };
      return [['Input.dispatchMouseEvent', { type: MOUSE_EVENTS[phase], x, y, ...button }]];
    }
    case 'key': {
      const { key, code, keyCode, text, modifiers, commands } = command;
      const common = { key, code, modifiers, windowsVirtualKeyCode: keyCode };
      return [
        ['Input.dispatchKeyEvent', { type: text ? 'keyDown' : 'rawKeyDown', ...common, text, commands }],
        ['Input.dispatchKeyEvent', { type: 'keyUp', ...common }],
      ];
    }
  }
}

export async function sendInput(tabId: number, command: InputCommand): Promise<void> {
  const attachment = attachments.get(tabId) ?? { ready: attach(tabId), sending: 0 };
  attachments.set(tabId, attachment);
  clearTimeout(attachment.idle);
  attachment.sending++;
  try {
    await attachment.ready;
    for (const [method, params] of protocolCalls(command))
      await chrome.debugger.sendCommand({ tabId }, method, params);
  } finally {
    const detachIfCurrent = (): unknown =>
      attachments.get(tabId) === attachment && attachments.delete(tabId) && detach(tabId);
    if (--attachment.sending === 0) attachment.idle = setTimeout(detachIfCurrent, IDLE_MS);
  }
}
