import { callAcrossLoad, callTool, toolNames } from '../support/agent';
import { expect, test } from '../support/test';
import { createShop, shopLayer, textsOf } from './shop';

let shop;
let origin;

test.beforeEach(async ({ extension, page, serve }) => {
  shop = createShop({ elsewhere: await serve({ '/': '<li class="hit">foreign</li>' }) });
  origin = await serve(shop.handler);
  await extension.enable(shopLayer(), origin);
  await page.goto(origin);
  await expect.poll(() => toolNames(page)).toContain('search');
});

const lastRun = async (extension, page) =>
  (await extension.commands.listRuns(await extension.tabId(page))).at(-1);

for (const via of ['webmcp', 'real']) {
  test(`a search from a results page gives the new results (${via})`, async ({ extension, page }) => {
    for (const [tool, q] of [
      ['search', 'tea'],
      ['search', 'rum'],
      ['search_by_key', 'gin'],
      ['open', 'a&b=/'],
    ]) {
      expect(textsOf(await extension.call(page, tool, { q }, { via }))).toEqual([`${q} 0`, `${q} 1`]);
    }
    expect(shop.searches).toEqual(['tea', 'rum', 'gin', 'a&b=/']);
  });

  test(`a form that posts to its own URL, or redirects, posts once (${via})`, async ({ extension, page }) => {
    const post = async (tool, note) => textsOf(await extension.call(page, tool, { note }, { via }));
    expect(await post('go_and_post', 'one')).toEqual(['one']);
    expect(await post('post', 'two')).toEqual(['one', 'two']);
    expect(await post('post', 'redirect')).toEqual(['one', 'two', 'redirect']);
    expect(await post('post', 'bad')).toEqual({
      ok: false,
      message: 'Bad note',
      acted: true,
      url: `${origin}/notes?saved`,
    });
    expect(shop.posts).toEqual(['one', 'two', 'redirect', 'bad']);
  });
}

test('a long page that arrives slowly is read whole', async ({ extension, page }) => {
  expect((await extension.call(page, 'search', { q: 'slow' })).items).toHaveLength(10);
});

test('a run follows form.submit(), a redirect by script and history.back()', async ({ extension, page }) => {
  await extension.call(page, 'search', { q: 'first' });
  expect(textsOf(await extension.call(page, 'by_script'))).toEqual(['scripted 0', 'scripted 1']);
  expect(textsOf(await extension.call(page, 'bounce'))).toEqual(['bounced 0', 'bounced 1']);
  expect(textsOf(await extension.call(page, 'go_back'))).toEqual(['scripted 0', 'scripted 1']);
});

test('a caller in the unloading page is told pending, and collects once', async ({ page }) => {
  const pending = await callAcrossLoad(page, 'search', { q: 'tea' });
  expect(pending).toMatchObject({ ok: true, pending: true, guidance: [{ tool: 'sightkick_result' }] });
  expect(pending.message).toContain('Do not call this tool again');
  await page.waitForURL(/q=tea/);
  await expect.poll(() => toolNames(page)).toContain('sightkick_result');
  await page.goto(`${origin}/other`);
  expect(textsOf(await callTool(page, 'sightkick_result'))).toEqual(['tea 0', 'tea 1']);
  await expect.poll(() => toolNames(page)).not.toContain('sightkick_result');
  await page.reload();
  await expect.poll(() => toolNames(page)).toContain('search');
  expect(await toolNames(page)).not.toContain('sightkick_result');
});

test('an uncollected result is not mistaken for that of a later call', async ({ page }) => {
  await callAcrossLoad(page, 'search', { q: 'tea' });
  await page.waitForURL(/q=tea/);
  await expect.poll(() => toolNames(page)).toContain('sightkick_result');
  const [bystander, stuck, offered] = await page.evaluate(async () => {
    const tools = await document.modelContext.getTools();
    const call = (name) =>
      document.modelContext
        .executeTool(
          tools.find((tool) => tool.name === name),
          { toString: () => '{}' },
        )
        .then(JSON.parse);
    const results = await Promise.all([call('wait'), call('stuck')]);
    return [...results, (await document.modelContext.getTools()).map(({ name }) => name)];
  });
  expect(bystander).toMatchObject({ pending: true, message: expect.stringContaining('with {"call": ') });
  expect(stuck).toMatchObject({ pending: true, message: expect.not.stringContaining('with {') });
  expect(offered).not.toContain('sightkick_result');
});

test('a run whose last step loads a page ends in that page', async ({ extension, page }) => {
  expect(await callAcrossLoad(page, 'just_search', { q: 'tea' })).toMatchObject({ pending: true });
  await page.waitForURL(/q=tea/);
  expect(await callTool(page, 'sightkick_result')).toEqual({ ok: true });
  const envelope = await extension.call(page, 'just_away');
  expect(envelope).toEqual({ ok: true, url: new URL(page.url()).origin });
});

test("a last step fails on another origin's error page", async ({ extension, page, serve }) => {
  const other = await serve((_, response) => response.writeHead(500).end('Sorry'));
  await page.locator('#away').evaluate((link, href) => (link.href = href), other);
  expect(await extension.call(page, 'just_away')).toMatchObject({
    ok: false,
    acted: true,
    message: expect.stringContaining(`${other} answered with status 500`),
  });
});

test('calls that come while the page is being left wait for the next one', async ({ extension, page }) => {
  const requested = new Promise((resolve) => (shop.hold = resolve));
  const calling = page.evaluate(async () => {
    const tools = await document.modelContext.getTools();
    const call = (name) =>
      document.modelContext
        .executeTool(
          tools.find((tool) => tool.name === name),
          { toString: () => '{}' },
        )
        .then(JSON.parse);
    await call('hits');
    location.assign('/stuck');
    return Promise.all([call('hits'), call('hits')]);
  });
  const [first, second] = await calling;
  const fromOutside = extension.call(page, 'hits');
  (await requested).writeHead(302, { location: '/search?q=next' }).end();
  expect(textsOf(await fromOutside)).toEqual(['next 0', 'next 1']);
  expect([first.pending, second.pending]).toEqual([true, true]);
  for (const args of [JSON.parse(/{.*}/.exec(second.message)[0]), {}])
    expect(textsOf(await callTool(page, 'sightkick_result', args))).toEqual(['next 0', 'next 1']);
});

test('a run waits through a sign-in on another origin, and does nothing there', async ({
  extension,
  page,
  serve,
}) => {
  const provider = await serve({
    '/': `<li class="hit">foreign</li><script>setTimeout(() => location.assign('${origin}/search?q=back'), 1600)</script>`,
  });
  await page.locator('#away').evaluate((link, href) => (link.href = href), provider);
  expect(textsOf(await extension.call(page, 'away'))).toEqual(['back 0', 'back 1']);
});

for (const tool of ['no_content', 'download']) {
  test(`the run goes on where the document stays: ${tool}`, async ({ extension, page }) => {
    await page.goto(`${origin}/search?q=here`);
    expect(textsOf(await extension.call(page, tool))).toEqual(['here 0', 'here 1']);
    await page.reload();
    expect(await callTool(page, tool)).toMatchObject({ pending: true });
    expect(textsOf(await callTool(page, 'sightkick_result'))).toEqual(['here 0', 'here 1']);
    expect(textsOf(await extension.call(page, 'search', { q: 'next' }))).toEqual(['next 0', 'next 1']);
  });
}

test('a run that leaves the enabled origins says so', async ({ extension, page }) => {
  const { ok, message } = await extension.call(page, 'away', {}, { timeoutMs: 500 });
  expect(ok).toBe(false);
  expect(message).toMatch(
    /the tab went to http:\/\/localhost:\d+, where the layer is not enabled\. Already run: step 1/,
  );
});

test('a run whose next page fails to load says so', async ({ extension, page }) => {
  expect(await extension.call(page, 'broken')).toMatchObject({
    ok: false,
    message: expect.stringContaining('the next page failed to load'),
  });
});

test('a run whose tab closes says so', async ({ extension, page }) => {
  const running = extension.call(page, 'wait');
  await expect.poll(async () => (await lastRun(extension, page))?.trace.length).toBe(1);
  await page.close();
  const { ok, message } = await running;
  expect([ok, message]).toEqual([false, expect.stringMatching(/closed|left the page/)]);
});

test("the user's own navigation cancels a run, and the cached page does not revive it", async ({
  extension,
  page,
}) => {
  await page.evaluate(() => (window.isCached = true));
  const running = extension.call(page, 'wait');
  await expect.poll(async () => (await lastRun(extension, page))?.trace.length).toBe(1);
  await page.goto(`${origin}/notes`);
  expect((await running).message).toContain('cancelled, because the user left the page');
  await page.goBack({ waitUntil: 'commit' });
  await expect.poll(() => page.evaluate(() => window.isCached).catch(() => {})).toBe(true);
  await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<p id="never">now</p>'));
  expect(textsOf(await extension.call(page, 'search', { q: 'tea' }))).toEqual(['tea 0', 'tea 1']);
  const runs = await extension.commands.listRuns(await extension.tabId(page));
  expect(runs.map((run) => run.envelope.ok)).toEqual([false, true]);
});

test('a form that the user submits cancels a run', async ({ extension, page }) => {
  const running = extension.call(page, 'wait');
  await expect.poll(async () => (await lastRun(extension, page))?.trace.length).toBe(1);
  await page.click('#go');
  expect((await running).message).toContain('cancelled, because the user left the page');
});

test('a page that the user opens while ours is slow does not inherit the run', async ({
  extension,
  page,
}) => {
  const requested = new Promise((resolve) => (shop.hold = resolve));
  const running = extension.call(page, 'stuck');
  await requested;
  await page.goto(`${origin}/search?q=mine`);
  expect(await running).toMatchObject({
    ok: false,
    message: expect.stringContaining('the user left the page'),
  });
});

test('a secret stays masked across the load', async ({ extension, page }) => {
  await page.goto(`${origin}/notes`);
  await extension.call(page, 'post', { note: 'hello', key: 'hunter2' });
  const run = await lastRun(extension, page);
  expect(run).toMatchObject({
    args: { note: 'hello', key: '••••••' },
    secrets: ['key'],
    envelope: { ok: true },
  });
  const worker = await extension.serviceWorker();
  const stored = () =>
    worker.evaluate(async () =>
      JSON.stringify([await chrome.storage.local.get(), await chrome.storage.session.get()]),
    );
  await expect.poll(stored).not.toContain('hunter2');
});
