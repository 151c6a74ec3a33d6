import { errandsOn, expect } from '../support/errands';
import { app as wordpress } from './app';

const errand = errandsOn(wordpress);

const OK = { ok: true };
const titles = ({ items }) => items?.map(({ title }) => title);
const sessions = (app) => app.select("SELECT meta_value FROM wp_usermeta WHERE meta_key = 'session_tokens'");
const post = (app, id, column) => app.select(`SELECT ${column} FROM wp_posts WHERE ID = ${id}`)[0];
const postTitles = (app, condition) =>
  app.select(`SELECT post_title FROM wp_posts WHERE post_type = 'post' AND ${condition} ORDER BY ID DESC`);
const categoriesNamed = (app, name) => app.select(`SELECT name FROM wp_terms WHERE name = '${name}'`);
const paragraph = (text) => `<!-- wp:paragraph -->\\n<p>${text}</p>\\n<!-- /wp:paragraph -->`;

errand('is refused a wrong password', async ({ call, app }) => {
  const result = await call('sign_in', { username: 'ada', password: 'wrong-horse' });
  expect(result).toMatchObject({ ok: false, message: expect.stringContaining('is incorrect') });
  expect(sessions(app)).toEqual([]);
});

errand('signs in', async ({ call, app }) => {
  expect(await call('sign_in', { username: 'ada', password: 'correct-horse' })).toMatchObject(OK);
  expect(sessions(app)).toHaveLength(1);
});

errand('lists the posts', async ({ call, app }) => {
  const result = await call('list_posts');
  expect(titles(result)).toEqual(postTitles(app, "post_status = 'publish'"));
  expect(result.items[0]).toEqual({ id: '108', title: 'Fish market hours', categories: 'Events' });
});

errand('searches', async ({ call, app }) => {
  const result = await call('search_posts', { text: 'ferry' });
  expect(titles(result)).toEqual(postTitles(app, "post_title LIKE '%ferry%'"));
});

errand('searches again and finds nothing', async ({ call }) => {
  expect(await call('search_posts', { text: 'submarine' })).toMatchObject({ ok: true, items: [] });
});

errand('trashes the results of a search in bulk', async ({ call, app }) => {
  const expired = ['Expired notice: fireworks', 'Expired notice: dredging'];
  expect(titles(await call('search_posts', { text: 'expired notice' }))).toEqual(expired);
  expect(await call('trash_listed_posts')).toMatchObject(OK);
  expect(postTitles(app, "post_status = 'trash'")).toEqual(expired);
});

errand('renames a post with Quick Edit', async ({ call, app }) => {
  await call('list_posts');
  expect(await call('rename_post', { id: 104, title: 'Regatta winners' })).toMatchObject(OK);
  expect(post(app, 104, 'post_title')).toBe('Regatta winners');
});

errand('trashes a post', async ({ call, app }) => {
  expect(await call('trash_post', { id: 105 })).toMatchObject(OK);
  expect(post(app, 105, 'post_status')).toBe('trash');
});

errand('adds a category', async ({ call, app }) => {
  expect(await call('add_category', { name: 'Weather' })).toMatchObject(OK);
  expect(categoriesNamed(app, 'Weather')).toHaveLength(1);
});

errand('is refused a category that exists', async ({ call, app }) => {
  const result = await call('add_category', { name: 'Events' });
  expect(result).toMatchObject({ ok: false, message: expect.stringContaining('already exists') });
  expect(categoriesNamed(app, 'Events')).toHaveLength(1);
});

errand('deletes a category, confirming it', async ({ call, app }) => {
  expect(await call('delete_category', { name: 'Transport' })).toMatchObject(OK);
  expect(categoriesNamed(app, 'Transport')).toEqual([]);
});

errand('approves a comment', async ({ call, app }) => {
  expect(await call('approve_comment', { author: 'Grace' })).toMatchObject(OK);
  expect(app.select("SELECT comment_author FROM wp_comments WHERE comment_approved = '1'")).toEqual([
    'Grace',
  ]);
});

errand('reads a post in the block editor', async ({ call }) => {
  const items = [{ title: 'Lighthouse open day', text: 'Climb all 112 steps on Sunday.' }];
  expect(await call('open_post', { id: 103 })).toMatchObject({ ok: true, items });
});

errand('edits a post in the block editor', async ({ call, app }) => {
  expect(await call('rewrite_post', { text: 'Moved to Saturday.' })).toMatchObject(OK);
  expect(post(app, 103, 'post_content')).toBe(paragraph('Moved to Saturday.'));
});

errand('writes and publishes a post in the block editor', async ({ call, app }) => {
  expect(await call('publish_post', { title: 'Storm warning', text: 'No boats today.' })).toMatchObject(OK);
  const published = "post_title = 'Storm warning' AND post_status = 'publish'";
  expect(app.select(`SELECT post_content FROM wp_posts WHERE ${published}`)).toEqual([
    paragraph('No boats today.'),
  ]);
});

errand('fails to read a post that does not exist', async ({ call }) => {
  expect(await call('open_post', { id: 9999 })).toMatchObject({ ok: false });
});

errand('signs out', async ({ call, app }) => {
  expect(await call('sign_out')).toMatchObject(OK);
  expect(sessions(app)).toEqual([]);
});

errand('fails to list posts when signed out', async ({ call }) => {
  expect(await call('list_posts')).toMatchObject({ ok: false });
});
