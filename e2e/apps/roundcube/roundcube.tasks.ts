import { expect, OK, refusal, tasksOn, type } from '../support/tasks';
import { app as roundcube } from './app';

const task = tasksOn(roundcube);

const INBOX = '/?_task=mail&_mbox=INBOX';
const COMPOSE = '/?_task=mail&_action=compose';
const subjects = (messages) => messages?.map(({ subject }) => subject).sort();
const message = (page, subject) => page.locator('#messagelist').getByText(subject);
const confirmation = (page, text) => page.locator('#messagestack .confirmation', { hasText: text }).waitFor();

task('signs in', 'login(username, password)', async ({ page, record, app }) => {
  const [signIn] = await record(async () => {
    await type(page.locator('#rcmloginuser'), 'ada');
    await type(page.locator('#rcmloginpwd'), 'correct-horse');
    await page.locator('#rcmloginsubmit').click();
    await message(page, 'Pier survey').waitFor();
  });
  const isSignedIn = () =>
    app.select('SELECT vars FROM session').some(({ vars }) => atob(vars).includes('user_id|'));
  await page.locator('#taskmenu a.logout').click();
  await page.locator('#rcmloginuser').waitFor();
  expect(await signIn('ada', 'wrong-horse')).toMatchObject(refusal('Login failed'));
  expect(isSignedIn()).toBe(false);
  expect(await signIn('ada', 'correct-horse')).toMatchObject(OK);
  expect(isSignedIn()).toBe(true);
});

task('lists a folder', 'list_messages()', async ({ page, pick, visit, app }) => {
  await visit(INBOX);
  await message(page, 'Pier survey').waitFor();
  const list = await pick(message(page, 'Pier survey'));
  expect(subjects((await list()).items)).toEqual(subjects(app.mailIn('INBOX')));
  await visit('/?_task=mail&_mbox=Projects');
  expect(subjects((await list()).items)).toEqual(subjects(app.mailIn('Projects')));
});

task('deletes a message', 'delete_message(subject)', async ({ page, record, visit, app }) => {
  await visit(INBOX);
  const [remove] = await record(async () => {
    await message(page, 'Win a cruise').click();
    await page.frameLocator('#messagecontframe').getByText('Reply to claim it').waitFor();
    // It ignores commands while it is busy.
    await page.waitForFunction(() => !window.rcmail.busy);
    await page.locator('#toolbar-menu a.delete').click();
    await confirmation(page, 'moved');
  });
  expect(await remove('Invoice 1041')).toMatchObject(OK);
  expect(subjects(app.mailIn('Trash'))).toEqual(['Invoice 1041', 'Win a cruise']);
});

task('sends a message', 'send_message(to, subject, message_body)', async ({ page, record, visit, app }) => {
  await visit(COMPOSE);
  const [send] = await record(async () => {
    await type(page.locator('#compose_to .recipient-input input'), 'grace@example.test');
    await type(page.locator('#compose-subject'), 'Hello');
    await type(page.locator('#composebody'), 'Are you there?');
    await page.locator('button.send').click();
    await message(page, 'Pier survey').waitFor();
  });
  await visit(COMPOSE);
  expect(await send('linus@example.test', 'Tides', 'High at noon.')).toMatchObject(OK);
  await message(page, 'Pier survey').waitFor();
  await visit(COMPOSE);
  expect(await send('ghost@example.invalid', 'Boo', 'Anyone?')).toMatchObject(refusal('No such mailbox'));
  expect(app.delivered.slice(1)).toEqual([
    { to: ['linus@example.test'], text: expect.stringContaining('High at noon.') },
  ]);
});

task('adds a contact', 'add_contact(first_name, last_name, email)', async ({ page, record, visit, app }) => {
  page.once('dialog', (dialog) => dialog.accept());
  await visit('/?_task=addressbook');
  const card = page.frameLocator('#contact-frame');
  const [add] = await record(async () => {
    await page.locator('#toolbar-menu a.create').click();
    await type(card.locator('#ff_firstname'), 'Mary');
    await type(card.locator('#ff_surname'), 'Anning');
    await type(card.locator('#ff_email0'), 'mary@example.test');
    await card.locator('.formbuttons button.submit').click();
    await confirmation(page, 'saved');
  });
  expect(await add('Emmy', 'Noether', 'emmy@example.test')).toMatchObject(OK);
  expect(app.select("SELECT name FROM contacts WHERE email = 'emmy@example.test'")).toEqual([
    { name: 'Emmy Noether' },
  ]);
});
