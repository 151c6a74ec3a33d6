import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { callAcrossLoad, callTool } from '../../support/agent';
import { INSECURE_HOST } from '../../support/browser';
import { withRuntime } from '../../support/runtime';
import { startSite } from '../../support/server';
import { expect, test as base } from '../../support/test';
import { bundleApp } from './bundle';
import { layerWith } from './steps';

/** The extension's synthetic input, its real input, and the standalone runtime. */
export const VIAS = ['webmcp', 'real', 'runtime'];
export const EXTENSION_VIAS = ['webmcp', 'real'];
export const SYNTHETIC_VIAS = ['webmcp', 'runtime'];

const AFTERMATH_MS = 120;

/** What a page's handlers write to `state` shows in the page too, as an app's answer to an action does. */
const STATE = `window.state = new Proxy({}, {
  set: (...change) => (document.documentElement.toggleAttribute('data-answered'), Reflect.set(...change)),
})`;

function appMarkup(app) {
  const [file, name] = app.split('.');
  return `<div id="root"></div>
    <script type="module">import { ${name} as mount } from '/apps/${file}.js'; mount(root)</script>`;
}

/** One tab on one site, whose page and layer change with each scene: far quicker than a tab for each. */
async function createStage(extension) {
  let scene;
  let bundle;
  const serve =
    (head) =>
    ({ url }, response) => {
      if (url.startsWith('/apps/')) {
        response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'max-age=600' });
        return response.end(readFileSync(join(bundle, basename(url))));
      }
      const route = scene.routes?.[url.split('?')[0]];
      if (route) return route(response, url);
      const body = scene.pages?.[url] ?? (scene.html ?? '') + (scene.app ? appMarkup(scene.app) : '');
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...scene.headers });
      response.end(
        `<!doctype html><link rel="icon" href="data:,"><script nonce="test">${STATE}</script>${head()}<body>${body}`,
      );
    };
  const site = await startSite(serve(() => ''));
  const ownSite = await startSite(serve(() => withRuntime(layerWith(scene))));
  const insecure = (origin) => origin.replace('localhost', INSECURE_HOST);
  const id = await extension.enable(
    layerWith({ steps: [{ keypress: { key: 'a' } }] }),
    site.origin,
    insecure(site.origin),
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

  async function callAndCollect() {
    const replaced = new Promise((resolve) => page.once('domcontentloaded', resolve));
    let envelope = await callAcrossLoad(page, 'act', scene.args);
    if (envelope.pending) await replaced;
    await page.unrouteAll();
    // A run may cross any number of page loads, and each cuts a call short.
    const collect = async () =>
      expect((envelope = await callTool(page, 'sightkick_result')).pending).toBeFalsy();
    if (envelope.pending) await expect(collect).toPass({ intervals: [20] });
    return envelope;
  }

  return {
    page,
    tabId,
    request,
    close: () => [site, ownSite].forEach(({ close }) => close()),

    async set(next) {
      scene = next;
      if (scene.app) bundle = await bundleApp(scene.app.split('.')[0]);
      await extension.commands.saveLayer({ id, name: 'app', ir: layerWith(scene).ir });
    },

    open(via = 'webmcp') {
      const { origin } = via === 'runtime' ? ownSite : site;
      return page.goto((scene.insecure ? insecure(origin) : origin) + (scene.path ?? '/'));
    },

    /** A synthetic call comes from an agent in the page, unless it has to outlive that page. */
    call(via) {
      if (via !== 'real' && !scene.outlivesPage) return callTool(page, 'act', scene.args);
      return via === 'runtime' ? callAndCollect() : extension.commands.callTool(request(via));
    },

    /** Lets the page run on for a few frames. */
    rest: () => page.waitForTimeout(AFTERMATH_MS),

    /** What the app itself believes. */
    state: () => page.evaluate(() => JSON.stringify(window.state ?? {})).then(JSON.parse),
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
 * A test of one page, in each of the `VIAS`. The page is `html`, then `app` (`file.export` in
 * `apps/`). The tool must leave the app in `state`, and succeed unless the scene says how it `fails`.
 */
export function scene(title, { vias = VIAS, isSlow = false, ...script }) {
  test(title, { tag: isSlow ? ['@slow'] : [] }, async ({ stage }) => {
    await stage.set(script);
    for (const via of vias) {
      await test.step(via, async () => {
        await stage.open(via);
        const envelope = await stage.call(via);
        const outcome = script.fails
          ? { ok: false, message: expect.stringMatching(script.fails) }
          : { ok: true };
        expect(envelope, `${via}: ${envelope.message}`).toMatchObject({ ...outcome, ...script.envelope });
        expect(envelope.truncated, via).toBe(script.envelope?.truncated);
        await expect
          .poll(stage.state, { message: via, intervals: [20], timeout: 2000 })
          .toEqual(script.state ?? {});
        // A second click that came late would have got past the first look.
        await stage.rest();
        expect(await stage.state(), `${via}, afterwards`).toEqual(script.state ?? {});
      });
    }
  });
}
