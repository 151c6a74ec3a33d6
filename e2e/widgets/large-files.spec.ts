import { expect } from '../support/test';
import { stopWorker, untilCheckpointIsStored } from '../support/worker';
import { scene, test } from './support/stage';
import { click, noContentAt, waitFor } from './support/steps';

const MIB = 2 ** 20;
const PICKER = `<input type="file" onchange="state.size = this.files[0].size"><a href="/done">Done</a>`;
const upload = { upload: { css: 'input', file: '{{file}}' } };

const withFile = (bytes, ...steps) => ({
  html: PICKER,
  pages: { '/done': '<h1>Done</h1>' },
  outlivesPage: true,
  steps,
  tool: { params: [{ name: 'file', type: 'file', required: true }] },
  args: { file: { name: 'film.mp4', base64: Buffer.alloc(bytes, 'content').toString('base64') } },
});
const afterLoad = (bytes) => withFile(bytes, { goto: { url: '/form' } }, upload);

test('a file crosses a page load, and its content stays out of the history', async ({ stage, extension }) => {
  const script = afterLoad(70);
  await stage.set(script);
  await stage.open();
  expect(await stage.call('webmcp')).toMatchObject({ ok: true });
  expect(await stage.state()).toEqual({ size: 70 });
  const runs = await extension.commands.listRuns(stage.tabId);
  expect(runs.at(-1).args).toEqual({ file: { name: 'film.mp4' } });
  expect(JSON.stringify(runs)).not.toContain(script.args.file.base64);
});

test.describe('at length', { tag: '@slow' }, () => {
  scene('a file of 3 MiB crosses a page load', { ...afterLoad(3 * MIB), state: { size: 3 * MIB } });

  scene('the runtime says that a larger one cannot', {
    ...afterLoad(6 * MIB),
    ...noContentAt('/form'),
    vias: ['runtime'],
    fails: /sessionStorage/,
  });

  scene('a file that has been given is not carried on', withFile(6 * MIB, upload, click('a'), waitFor('h1')));

  test('a run whose large file is lost with the worker says so', async ({ stage, extension }) => {
    let answer;
    const routes = {
      '/form': (response) =>
        (answer = () => response.writeHead(200, { 'content-type': 'text/html' }).end(PICKER)),
    };
    await stage.set({ ...afterLoad(6 * MIB), routes });
    await stage.open();
    const helper = await extension.context.newPage();
    stage.call('webmcp').catch(() => {});
    await expect.poll(() => answer).toBeDefined();
    await untilCheckpointIsStored(extension.context);
    await stopWorker(helper);
    answer();
    await helper.goto(`chrome-extension://${extension.id}/manifest.json`);
    await expect
      .poll(() => helper.evaluate(async () => JSON.stringify(await chrome.storage.session.get(null))))
      .toContain('too large to keep when the extension stopped');
    await helper.close();
  });
});
