import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/browser';
import { errandsOn, expect } from '../support/errands';
import { app as roundcube } from './app';

const errand = errandsOn(roundcube);

const OK = { ok: true };
const FILES = ['icon-48.png', 'icon-128.png'].map((name) => join(ROOT, 'public/icons', name));
const subjectsIn = (app, folder) =>
  app
    .mailIn(folder)
    .map(({ subject }) => subject)
    .sort();

function expectAttached({ text }, files) {
  for (const file of files) expect(text.replace(/\s/g, '')).toContain(readFileSync(file, 'base64'));
  expect(text.match(/Content-Type: image\/png/g)).toHaveLength(files.length);
}

errand('signs in', async ({ call }) => {
  expect(await call('sign_in', { username: 'ada', password: 'correct-horse' })).toMatchObject(OK);
});

errand('opens a message with a double click', async ({ call, app }) => {
  const result = await call('open_message', { subject: 'Pier survey' });
  expect(result).toMatchObject({ ok: true, value: 'Two piles need replacing.' });
  expect(app.mailIn('INBOX').filter(({ flags }) => flags.includes('S'))).toMatchObject([
    { subject: 'Pier survey' },
  ]);
});

errand('drags a message to a folder', async ({ call, app }) => {
  await call('open_inbox');
  expect(await call('move_messages', { subject: 'Win a cruise', folder: 'Trash' })).toMatchObject(OK);
  expect(subjectsIn(app, 'Trash')).toEqual(['Win a cruise']);
});

errand('picks two messages with a key held, and drags both', async ({ call, app }) => {
  const args = { subject: 'Invoice 1041', others: ['Lunch on Friday'], folder: 'Projects' };
  expect(await call('move_messages', args)).toMatchObject(OK);
  expect(subjectsIn(app, 'Projects')).toEqual(['Invoice 1041', 'Lunch on Friday', 'Slipway plans']);
});

errand('fails to drag a message to the folder that it is in', async ({ call, app }) => {
  const before = subjectsIn(app, 'INBOX');
  const result = await call('move_messages', { subject: 'Invoice 1042', folder: 'Inbox' });
  expect(result).toMatchObject({ ok: false, message: expect.stringContaining('nothing took the drop') });
  expect(subjectsIn(app, 'INBOX')).toEqual(before);
});

errand('sends two attachments', async ({ call, app }) => {
  const message = { to: 'linus@example.test', subject: 'Icons', files: FILES };
  expect(await call('send_files', message)).toMatchObject(OK);
  expectAttached(app.delivered[0], FILES);
});

errand('drops an attachment on a draft', async ({ call, app }) => {
  expect(await call('draft_with_files', { subject: 'Icon', files: [FILES[0]] })).toMatchObject(OK);
  expect(await call('save_draft')).toMatchObject(OK);
  expectAttached(app.mailIn('Drafts')[0], [FILES[0]]);
});
