import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { callTool } from '../../support/agent';
import { INSECURE_HOST } from '../../support/browser';
import { startSite } from '../../support/server';
import { expect, test as base } from '../../support/test';
import { bundleApps, BUNDLES } from './bundle';
import { layerWith } from './steps';

export const VIAS = ['webmcp', 'real'];

function appMarkup(app) {
  const [file, name] = app.split('.');
  return `<div id="root"></div>
    <script type="module">import { ${name} as mount } from '/apps/${file}.js'; mount(root)</script>`;
}

/** One tab on one site, whose page and layer change with each scene: far quicker than a tab for each. */
async function createStage(extension) {
  await bundleApps();
  let scene;
  const site = await startSite(({ url }, response) => {
    if (url.startsWith('/apps/')) {
      response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'max-age=600' });
      return response.end(
        readFileSync(join(BUNDLES, url.includes('/assets/') ? 'assets' : '', basename(url))),
      );
    }
    const body = scene.pages?.[url] ?? (scene.html ?? '') + (scene.app ? appMarkup(scene.app) : '');
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...scene.headers });
    response.end(
      `<!doctype html><link rel="icon" href="data:,"><script nonce="test">window.state = {}</script><body>${body}`,
    );
  });
  const insecureOrigin = site.origin.replace('localhost', INSECURE_HOST);
  const id = await extension.enable(
    layerWith({ steps: [{ keypress: { key: 'a' } }] }),
    site.origin,
    insecureOrigin,
  );
  const page = await extension.context.newPage();
  const tabId = await extension.tabId(page);
  const request = (via) => ({
    tabId,
    runId: randomUUID(),
    tool: 'act',
    args: scene.args ?? {},
    caller: 'cli',
    via,
  });

  return {
    page,
    tabId,
    request,
    close: site.close,

    async set(next) {
      scene = next;
      await extension.commands.saveLayer({ id, name: 'app', ir: layerWith(scene).ir });
    },

    open: () => page.goto((scene.insecure ? insecureOrigin : site.origin) + (scene.path ?? '/')),

    /** A synthetic call comes from an agent in the page, unless it has to outlive that page. */
    call: (via) =>
      via === 'webmcp' && !scene.outlivesPage
        ? callTool(page, 'act', scene.args)
        : extension.commands.callTool(request(via)),

    /** What the app itself believes. */
    state: () => page.evaluate(() => JSON.stringify(window.state)).then(JSON.parse),
  };
}

export const test = base.extend({
  stage: [
    async ({ extension }, use) => {
      const stage = await createStage(extension);
      await use(stage);
      stage.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});

/**
 * A test of one page, by synthetic and by real input. The page is `html`, then `app` (`file.export` in
 * `apps/`). The tool must leave the app in `state`, and succeed unless the scene says how it `fails`.
 */
export function scene(title, { vias = VIAS, ...script }) {
  test(title, async ({ stage }) => {
    await stage.set(script);
    for (const via of vias) {
      await test.step(via, async () => {
        await stage.open();
        const envelope = await stage.call(via);
        const outcome = script.fails
          ? { ok: false, message: expect.stringMatching(script.fails) }
          : { ok: true };
        expect(envelope, `${via}: ${envelope.message}`).toMatchObject({ ...outcome, ...script.envelope });
        await expect
          .poll(stage.state, { message: via, intervals: [20], timeout: 2000 })
          .toEqual(script.state ?? {});
      });
    }
  });
}
