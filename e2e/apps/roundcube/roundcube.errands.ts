import { errandsOn, expect } from '../support/errands';
import { app as roundcube } from './app';

const errand = errandsOn(roundcube);

const OK = { ok: true };
const subjects = (messages) => messages?.map(({ subject }) => subject).sort();
const flagged = (app, flag) => subjects(app.mailIn('INBOX').filter(({ flags }) => flags.includes(flag)));
const sentWith = (app, subject) => app.delivered.filter(({ text }) => text.includes(`Subject: ${subject}`));
const isSignedIn = (app) =>
  app.select('SELECT vars FROM session').some(({ vars }) => atob(vars).includes('user_id|'));

function addressBook(app) {
  const contacts = app.select('SELECT name, email FROM contacts WHERE NOT del');
  return Object.fromEntries(contacts.map(({ name, email }) => [name, email]));
}

errand('is refused a wrong password', async ({ call, app }) => {
  const result = await call('sign_in', { username: 'ada', password: 'wrong-horse' });
  expect(result).toMatchObject({ ok: false, message: expect.stringContaining('Login failed') });
  expect(isSignedIn(app)).toBe(false);
});

errand('signs in', async ({ call, app }) => {
  expect(await call('sign_in', { username: 'ada', password: 'correct-horse' })).toMatchObject(OK);
  expect(isSignedIn(app)).toBe(true);
});

errand('lists the inbox', async ({ call, app }) => {
  const { items } = await call('open_inbox');
  expect(subjects(items)).toEqual(subjects(app.mailIn('INBOX')));
  expect(items[0]).toEqual({ subject: 'Newsletter for April', from: 'news@example.test' });
});

errand('reads a message', async ({ call, app }) => {
  const result = await call('read_message', { subject: 'Pier survey' });
  expect(result).toMatchObject({ ok: true, value: 'Two piles need replacing.' });
  expect(flagged(app, 'S')).toEqual(['Pier survey']);
});

errand('reads another in the same frame', async ({ call }) => {
  const result = await call('read_message', { subject: 'Invoice 1042' });
  expect(result).toMatchObject({ ok: true, value: 'The total is 75 pounds.' });
});

errand('deletes a message', async ({ call, app }) => {
  expect(await call('delete_message', { subject: 'Win a cruise' })).toMatchObject(OK);
  expect(subjects(app.mailIn('Trash'))).toEqual(['Win a cruise']);
});

errand('searches', async ({ call }) => {
  const { items } = await call('search_mail', { text: 'newsletter' });
  expect(subjects(items)).toEqual(['Newsletter for April', 'Newsletter for March']);
});

errand('searches again and finds nothing', async ({ call }) => {
  expect(await call('search_mail', { text: 'submarine' })).toMatchObject({ ok: true, items: [] });
});

errand('flags the results of a search in bulk', async ({ call, app }) => {
  const invoices = ['Invoice 1041', 'Invoice 1042'];
  expect(subjects((await call('search_mail', { text: 'invoice' })).items)).toEqual(invoices);
  expect(await call('flag_listed_messages')).toMatchObject(OK);
  expect(flagged(app, 'F')).toEqual(invoices);
});

errand('lists another folder', async ({ call, app }) => {
  await call('open_inbox');
  const { items } = await call('open_folder', { name: 'Projects' });
  expect(subjects(items)).toEqual(subjects(app.mailIn('Projects')));
});

errand('replies', async ({ call, app }) => {
  expect(await call('reply', { subject: 'Slipway plans', text: 'They look right.' })).toMatchObject(OK);
  expect(sentWith(app, 'Re: Slipway plans')).toEqual([
    { to: ['grace@example.test'], text: expect.stringContaining('They look right.') },
  ]);
});

errand('sends a message', async ({ call, app }) => {
  const message = { to: 'linus@example.test', subject: 'Tide tables', text: 'High water is at noon.' };
  expect(await call('send_message', message)).toMatchObject(OK);
  expect(sentWith(app, message.subject)).toEqual([
    { to: [message.to], text: expect.stringContaining(message.text) },
  ]);
  expect(subjects(app.mailIn('Sent'))).toContain(message.subject);
});

errand('is refused a recipient that the mail server does not know', async ({ call, app }) => {
  const result = await call('send_message', {
    to: 'ghost@example.invalid',
    subject: 'Hello',
    text: 'Anyone?',
  });
  expect(result).toMatchObject({ ok: false, message: expect.stringContaining('No such mailbox') });
  expect(sentWith(app, 'Hello')).toEqual([]);
});

errand('keeps the refused message as a draft', async ({ call, app }) => {
  expect(await call('save_draft')).toMatchObject(OK);
  expect(app.mailIn('Drafts')).toMatchObject([
    { subject: 'Hello', text: expect.stringContaining('Anyone?') },
  ]);
});

errand('adds a contact', async ({ call, app }) => {
  const contact = { first_name: 'Mary', surname: 'Anning', email: 'mary@example.test' };
  expect(await call('add_contact', contact)).toMatchObject(OK);
  expect(addressBook(app)['Mary Anning']).toBe(contact.email);
});

errand('edits a contact while another is on show', async ({ call, app }) => {
  const before = addressBook(app);
  expect(await call('change_email', { name: 'Grace Hopper', email: 'gh@example.test' })).toMatchObject(OK);
  expect(addressBook(app)).toEqual({ ...before, 'Grace Hopper': 'gh@example.test' });
});

errand('deletes a contact, confirming it', async ({ call, app }) => {
  const others = Object.keys(addressBook(app)).filter((name) => name !== 'Linus Berg');
  expect(await call('delete_contact', { name: 'Linus Berg' })).toMatchObject(OK);
  expect(Object.keys(addressBook(app))).toEqual(others);
});

errand('signs out', async ({ call, app }) => {
  expect(await call('sign_out')).toMatchObject(OK);
  expect(isSignedIn(app)).toBe(false);
});

errand('fails to list the inbox when signed out', async ({ call }) => {
  expect(await call('open_inbox')).toMatchObject({ ok: false });
});
