import { readFileSync } from 'node:fs';
import { errandsOn, expect } from '../support/errands';
import { app as wordpress } from './app';

const errand = errandsOn(wordpress);

errand('signs in', async ({ call }) => {
  expect(await call('sign_in', { username: 'ada', password: 'correct-horse' })).toMatchObject({ ok: true });
});

errand('exports the posts twice, and keeps both files', async ({ call, app }) => {
  const ids = app.select("SELECT ID FROM wp_posts WHERE post_type = 'post' AND post_status != 'auto-draft'");
  const results = [await call('export_posts'), await call('export_posts')];
  for (const result of results) {
    expect(result).toMatchObject({
      ok: true,
      data: { name: expect.stringMatching(/WordPress\.[\d-]+\.xml$/) },
    });
    const file = readFileSync(result.data.path);
    expect(file).toHaveLength(result.data.bytes);
    const exported = [...String(file).matchAll(/<wp:post_id>(\d+)</g)].map(([, id]) => id);
    expect(exported.sort()).toEqual(ids.sort());
  }
  expect(results[0].data.path).not.toBe(results[1].data.path);
});
