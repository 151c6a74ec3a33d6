import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchExtension, newProfile } from '../support/browser';
import { dropTasks, expect, test } from './support';

/** A headless browser cannot show Chrome's own prompt, so this profile has the answer on record. */
function profileThatAllowsWriting() {
  const profile = newProfile();
  const file = join(profile, 'Default/Preferences');
  const allowed = { default_content_setting_values: { file_system_write_guard: 1 } };
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), profile: allowed }));
  return profile;
}

test('edits are written back once no conflict is left, with the file’s own line ends', async ({
  serve,
  app,
}) => {
  const profile = profileThatAllowsWriting();
  const extension = await launchExtension({ profile });
  try {
    app.replace(/\n/g, '\r\n');
    app.write('.sightkick/home.yaml', 'version: 1');
    const page = await extension.context.newPage();
    const { panel, editor, described } = await dropTasks({ extension, page, serve, app });
    await editor.replace('Delete a task for good.', 'From the panel.');
    await described('delete_task').toBe('From the panel.');
    app.replace('Delete a task for good.', 'Also from the folder.');
    await expect(editor.content).toContainText(/From the panel\..*=======.*Also from the folder\./);
    await panel.getByRole('button', { name: 'Write to folder' }).click();
    await expect(panel.getByRole('alert').filter({ hasText: 'two versions' }).first()).toBeVisible();
    expect(app.read()).not.toContain('From the panel.');
    await panel.getByRole('button', { name: 'Keep the panel’s' }).click();
    await panel.getByRole('option', { name: 'home.yaml' }).click();
    await panel.getByRole('button', { name: 'Delete file' }).click();
    await panel.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    const expected = app.read().replace('Also from the folder.', 'From the panel.');
    await panel.getByRole('button', { name: 'Write to folder' }).click();
    await expect(panel.getByRole('button', { name: 'Write to folder' })).toBeDisabled();
    expect(app.read()).toBe(expected);
    expect(existsSync(join(app.folder, '.sightkick/home.yaml'))).toBe(false);
  } finally {
    await extension.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
});
