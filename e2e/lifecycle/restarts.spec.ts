import { rmSync } from 'node:fs';
import { callAcrossLoad, callTool, toolNames } from '../support/agent';
import { launchExtension, newProfile } from '../support/browser';
import { openPanel } from '../support/devtools';
import { expect, test } from '../support/test';
import { stopWorker, untilCheckpointIsStored } from '../support/worker';
import { counterLayer, counterPage, HOME_TOOLS, showLate, watchErrors } from './counter';
import { createShop, shopLayer, textsOf } from './shop';

test('the worker may stop before, during and between the pages of a run', async ({ serve }) => {
  const extension = await launchExtension();
  const page = await extension.context.newPage();
  const errors = await watchErrors(page);
  const shop = createShop();
  let respond;
  const origin = await serve(async (request, response) => {
    if (request.url.includes('q=held')) await new Promise((resolve) => (respond = resolve));
    return shop.handler(request, response);
  });
  await extension.enable(shopLayer(), origin);

  await stopWorker(page);
  await page.goto(origin);
  await expect.poll(() => toolNames(page)).toContain('search');

  await stopWorker(page);
  expect((await callAcrossLoad(page, 'search', { q: 'asleep' })).pending).toBe(true);
  await page.waitForURL(/asleep/);
  expect(textsOf(await callTool(page, 'sightkick_result'))).toEqual(['asleep 0', 'asleep 1']);

  const bystander = await extension.context.newPage();
  await bystander.goto(origin);
  const tabId = await extension.tabId(page);
  await callAcrossLoad(page, 'search', { q: 'held' });
  await expect.poll(async () => (await extension.commands.listRuns(tabId)).at(-1)?.status).toBe('navigating');
  await untilCheckpointIsStored(extension.context, 'held');
  await stopWorker(bystander);
  await expect.poll(() => respond).toBeDefined();
  respond();
  await page.waitForURL(/held/);
  expect(textsOf(await callTool(page, 'sightkick_result'))).toEqual(['held 0', 'held 1']);
  expect(shop.searches).toEqual(['asleep', 'held']);
  await expect
    .poll(async () => (await extension.commands.listRuns(tabId)).map((run) => run.envelope?.ok))
    .toEqual([true, true]);
  expect(errors).toEqual([]);
  await extension.close();
});

test('the panel outlives its worker', async ({ serve }) => {
  const extension = await launchExtension();
  const page = await extension.context.newPage();
  const origin = await serve({ '*': counterPage() });
  await extension.enable(counterLayer(), origin);
  await page.goto(origin);
  const { panel } = await openPanel(extension, page);
  const run = panel.getByRole('button', { name: /^Run/ });

  await panel.getByRole('option', { name: /^add/ }).click();
  await stopWorker(page);
  await run.click();
  await expect(page.locator('#count')).toHaveText('1');

  await panel.getByRole('option', { name: /^slow/ }).click();
  await run.click();
  await expect(panel.getByRole('button', { name: /Cancel/ })).toBeVisible();
  await stopWorker(page);
  await showLate(page);
  await expect(panel.getByText('2', { exact: true }).first()).toBeVisible();
  await expect(panel.getByRole('button', { name: /Cancel/ })).toBeHidden();
  await extension.close();
});

for (const native of [true, false]) {
  test(`a tab from before the install works, and survives a reload of the extension (native: ${native})`, async ({
    serve,
  }) => {
    const origin = await serve({ '*': counterPage() });
    let page;
    const beforeInstall = async (context) => (page = await context.newPage()).goto(origin);
    const extension = await launchExtension({ native, beforeInstall });
    const errors = await watchErrors(page);
    await extension.enable(counterLayer(), origin);
    expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });

    await extension.install();
    const tabId = await extension.tabId(page);
    const ours = async () =>
      (await extension.commands.tabStatus(tabId)).offered.filter((tool) => tool.layerId);
    await expect.poll(ours).toHaveLength(HOME_TOOLS.length);
    await expect.poll(() => toolNames(page)).toEqual(HOME_TOOLS);
    expect(await callTool(page, 'add')).toEqual({ ok: true, value: '2' });
    await expect.poll(() => extension.commands.listRuns(tabId)).toHaveLength(1);
    expect(errors).toEqual([]);
    await extension.close();
  });
}

test('layers stay enabled across a restart of the browser', async ({ serve }) => {
  const origin = await serve({ '*': counterPage() });
  const profile = newProfile();
  const first = await launchExtension({ profile });
  await first.enable(counterLayer(), origin);
  await first.close();

  const second = await launchExtension({ profile });
  const page = await second.context.newPage();
  await page.goto(origin);
  expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
  await second.close();
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
});
