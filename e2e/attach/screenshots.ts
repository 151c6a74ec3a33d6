/** Makes the picture of the approval window in docs/images. */
import { image, launchForPictures } from '../panel/pictures';
import { callTool } from '../support/agent';
import { expect, test } from '../support/test';
import { approvalWindow, press } from './approval-window';
import { createNotes, notesLayer, signIn } from './notes';

test('screenshot of the approval window', async ({ serve }) => {
  const extension = await launchForPictures();
  const page = await extension.context.newPage();
  const origin = await serve(createNotes().handler);
  await extension.enable(notesLayer(), origin);
  await signIn(page, origin);
  const call = callTool(page, 'delete_note', { text: 'Call the plumber' });
  const window = await approvalWindow(extension);
  await window.setViewportSize({ width: 480, height: 320 });
  await expect(window.getByRole('button', { name: 'Allow' })).toBeEnabled();
  await window.screenshot(image('approval'));
  await press(window, 'Refuse');
  await call;
  await extension.close();
});
