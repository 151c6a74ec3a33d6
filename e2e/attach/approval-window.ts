import { expect } from '@playwright/test';

export const approvalWindows = ({ context }) =>
  context.pages().filter((page) => page.url().endsWith('/approval.html'));

/** The window that is asking, once it shows its question. */
export async function approvalWindow(extension) {
  await expect.poll(() => approvalWindows(extension).length).toBe(1);
  const [window] = approvalWindows(extension);
  await window.getByRole('heading', { level: 1 }).waitFor();
  return window;
}

/** Does what closes the window, which may cut the action's own answer off. */
export async function closes(window, action) {
  const closed = window.waitForEvent('close');
  await action.catch((error) => expect(error.message).toContain('closed'));
  await closed;
}

export const press = (window, name) => closes(window, window.getByRole('button', { name }).click());
