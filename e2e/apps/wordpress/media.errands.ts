import { errandsOn, expect } from '../support/errands';
import { app as wordpress } from './app';

const errand = errandsOn(wordpress);
const ID = 9001;

errand('signs in', async ({ call }) => {
  expect(await call('sign_in', { username: 'ada', password: 'correct-horse' })).toMatchObject({ ok: true });
});

errand('captions a file', async ({ call, app }) => {
  app.select(`SET sql_mode = '';
    INSERT INTO wp_posts (ID, post_author, post_date, post_title, post_status, post_type, post_mime_type)
    VALUES (${ID}, 1, NOW(), 'Report', 'inherit', 'attachment', 'application/pdf')`);
  expect(await call('open_media', { id: ID })).toMatchObject({ ok: true });
  expect(await call('caption_media', { caption: 'First draft' })).toMatchObject({ ok: true });
  expect(app.select(`SELECT post_excerpt FROM wp_posts WHERE ID = ${ID}`)).toEqual(['First draft']);
});

// WordPress answers with status 200, and the page shows nothing.
errand('fails to caption a file that someone has deleted', async ({ call, app }) => {
  app.select(`DELETE FROM wp_posts WHERE ID = ${ID}`);
  expect(await call('caption_media', { caption: 'Final' })).toMatchObject({
    ok: false,
    message: expect.stringContaining('admin-ajax.php was answered with a report of failure'),
  });
});
