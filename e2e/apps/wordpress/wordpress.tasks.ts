import { expect, OK, refusal, tasksOn, type } from '../support/tasks';
import { app as wordpress } from './app';

const task = tasksOn(wordpress);

const POSTS = '/wp-admin/edit.php';
const post = (app, id, column) => app.select(`SELECT ${column} FROM wp_posts WHERE ID = ${id}`)[0];

async function pressInRow(page, text, command) {
  const row = page.locator('#the-list > tr, #the-comment-list > tr').filter({ hasText: text });
  await row.hover();
  await row.locator('.row-actions').getByText(command, { exact: true }).click();
}

task('signs in', 'log_in(username, password)', async ({ page, record, visit, app }) => {
  const [signIn] = await record(async () => {
    await expect(page.locator('#user_login')).toBeFocused();
    await page.keyboard.type('ada');
    await type(page.locator('#user_pass'), 'correct-horse');
    await page.getByRole('button', { name: 'Log In' }).click();
    await page.getByRole('heading', { name: 'Dashboard' }).waitFor();
  });
  const sessions = () => app.select("SELECT meta_value FROM wp_usermeta WHERE meta_key = 'session_tokens'");
  await visit(await page.locator('#wp-admin-bar-logout a').getAttribute('href'));
  const email = 'ada@example.test';
  expect(await signIn(email, 'wrong-horse')).toMatchObject(refusal('is incorrect'));
  expect(sessions()).toEqual([]);
  expect(await signIn(email, 'correct-horse')).toMatchObject(OK);
  expect(sessions()).toHaveLength(1);
});

task('searches the posts', 'search_posts(query)', async ({ page, record, visit, app }) => {
  await visit(POSTS);
  const [search] = await record(async () => {
    await type(page.locator('#post-search-input'), 'expired');
    await page.getByRole('button', { name: 'Search Posts' }).click();
    await page.getByText('Search results for').waitFor();
  }, page.locator('#post-106 .row-title'));
  const { items } = await search('ferry');
  expect(items).toMatchObject(
    [102, 101].map((id) => ({ title: post(app, id, 'post_title'), author: 'ada', categories: 'Transport' })),
  );
  expect(await search('submarine')).toMatchObject({ ok: true, items: [] });
});

task('trashes a post', 'trash_post(title)', async ({ page, record, visit, app }) => {
  await visit(POSTS);
  const [trash] = await record(async () => {
    await pressInRow(page, 'dredging', 'Trash');
    await page.locator('#message').waitFor();
  });
  expect(await trash('Car park closure')).toMatchObject(OK);
  expect(app.select("SELECT ID FROM wp_posts WHERE post_status = 'trash' ORDER BY ID")).toEqual([
    '105',
    '106',
  ]);
});

task(
  'renames a post with Quick Edit',
  'update_post(title, new_title)',
  async ({ page, record, visit, app }) => {
    await visit(POSTS);
    const [rename] = await record(async () => {
      await pressInRow(page, 'Regatta results', /^Quick\sEdit$/);
      await type(page.locator('#edit-104 [name=post_title]'), 'Regatta winners');
      await page.locator('#edit-104').getByRole('button', { name: 'Update' }).click();
      await page.locator('.row-title', { hasText: 'Regatta winners' }).waitFor();
    });
    expect(await rename('Fish market hours', 'Market hours')).toMatchObject(OK);
    expect(post(app, 108, 'post_title')).toBe('Market hours');
  },
);

task('adds a category', 'add_new_category(name)', async ({ page, record, visit, app }) => {
  await visit('/wp-admin/edit-tags.php?taxonomy=category');
  const [add] = await record(async () => {
    await type(page.locator('#tag-name'), 'Weather');
    await page.locator('#submit').click();
    await page.locator('.row-title', { hasText: 'Weather' }).waitFor();
  });
  expect(await add('Tides')).toMatchObject(OK);
  expect(await add('Events')).toMatchObject(refusal('already exists'));
  expect(app.select('SELECT name FROM wp_terms WHERE term_id > 2 ORDER BY term_id')).toEqual([
    'Events',
    'Weather',
    'Tides',
  ]);
});

task('approves a comment', 'approve_comment(author_name)', async ({ page, record, visit, app }) => {
  await visit('/wp-admin/edit-comments.php');
  const approved = () => app.select("SELECT comment_author FROM wp_comments WHERE comment_approved = '1'");
  const [approve] = await record(async () => {
    await pressInRow(page, 'Are dogs', 'Approve');
    await expect.poll(approved).toEqual(['Grace']);
  });
  expect(await approve('Linus')).toMatchObject(OK);
  expect(approved()).toEqual(['Grace', 'Linus']);
});
