import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { callTool } from '../support/agent';
import { EXTENSION, launchExtension } from '../support/browser';
import { expect, test } from '../support/test';
import { counterLayer, counterPage } from './counter';

test('records in format 1 open whole', async ({ extension, page, serve }) => {
  const origin = await serve({ '/': counterPage() });
  const { ir, info, source } = counterLayer();
  const summary = { name: 'counter', revision: 3, savedAt: 1, toolCount: 5, hasSource: true };
  const stored = {
    'layer:a': summary,
    'ir:a': ir,
    'info:a': info,
    'source:a': source,
    [`site:${origin}`]: { layers: ['a'], readOnly: false },
  };
  const records = Object.fromEntries(
    Object.entries(stored).map(([key, data]) => [key, { format: 1, json: JSON.stringify(data) }]),
  );
  await (await extension.serviceWorker()).evaluate((records) => chrome.storage.local.set(records), records);
  await extension.commands.setPaused(false);
  expect(await extension.commands.readLayer('a')).toEqual({
    ...summary,
    id: 'a',
    origins: [origin],
    ir,
    info,
    source,
  });
  await page.goto(origin);
  expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
});

test('a damaged record, or one from a newer version, harms no other layer and is kept', async ({
  extension,
  page,
  serve,
}) => {
  const origin = await serve({ '/': counterPage() });
  const broken = await extension.enable(counterLayer({ name: 'broken' }), origin);
  await extension.enable(counterLayer(), origin);
  const worker = await extension.serviceWorker();
  const damage = {
    [`layer:${broken}`]: 'oops',
    [`ir:${broken}`]: { format: 1, json: '{"tools":[' },
    'layer:new': { format: 2, json: '{}' },
  };
  await worker.evaluate((damage) => chrome.storage.local.set(damage), damage);

  const { layers, damaged } = await extension.commands.readLibrary();
  expect(layers.map(({ name }) => name)).toEqual(['counter']);
  expect(damaged).toContainEqual({ id: broken, problem: 'its stored record is damaged' });
  expect(damaged).toContainEqual({ id: 'new', problem: 'it was saved by a newer version of Sightkick' });
  await page.goto(origin);
  expect(await callTool(page, 'add')).toEqual({ ok: true, value: '1' });
  expect(await worker.evaluate((keys) => chrome.storage.local.get(keys), Object.keys(damage))).toEqual(
    damage,
  );
});

test('a save from a stale revision is refused', async ({ extension }) => {
  const id = await extension.enable(counterLayer());
  const save = (name) => extension.commands.saveLayer({ id, baseRevision: 1, name });
  const outcomes = await Promise.all([save('first'), save('second')]);
  expect(outcomes).toMatchObject([
    { saved: { name: 'first', revision: 2 } },
    { conflict: { name: 'first' } },
  ]);
  await extension.commands.removeLayer(id);
  await expect(save('third')).rejects.toThrow('This layer has been removed');
});

test('a save that the disk has no room for changes nothing', async ({ serve }, testInfo) => {
  // Without this permission the browser enforces a real quota, of 10 MB.
  const folder = testInfo.outputPath('extension');
  cpSync(EXTENSION, folder, { recursive: true });
  const manifest = join(folder, 'manifest.json');
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('"unlimitedStorage",', ''));
  const extension = await launchExtension({ extension: folder });
  const origin = await serve({ '/': counterPage() });
  const id = await extension.enable(counterLayer(), origin);
  const before = await extension.commands.readLayer(id);

  const huge = counterLayer({ description: 'Changed.' });
  huge.source.files['.sightkick/big.yaml'] = '#'.repeat(11_000_000);
  await expect(extension.commands.saveLayer({ id, name: 'huge', ...huge })).rejects.toThrow(
    /could not be stored, and nothing was changed.*quota/i,
  );
  expect(await extension.commands.readLayer(id)).toEqual(before);
  await extension.close();
});
