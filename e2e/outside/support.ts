/** A browser that blocks pop-ups and saves downloads as a user's does, which Playwright's does not. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchExtension, newProfile } from '../support/browser';
import { layerOf } from '../support/layer';
import { expect, test as base } from '../support/test';

export { expect };

/** An agent in the page, with synthetic input; and the command line, which gets real input even if it does not ask. */
export const WAYS = ['agent', 'webmcp', 'real'];

export const test = base.extend({
  extension: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const profile = newProfile();
      const folder = join(profile, 'Downloads');
      mkdirSync(folder);
      const preferences = { download: { default_directory: folder } };
      writeFileSync(join(profile, 'Default/Preferences'), JSON.stringify(preferences));
      const ignoreDefaultArgs = ['--disable-extensions', '--disable-popup-blocking'];
      const extension = await launchExtension({ profile, ignoreDefaultArgs });
      const session = await extension.context.browser().newBrowserCDPSession();
      await session.send('Browser.setDownloadBehavior', { behavior: 'default' });
      await use(Object.assign(extension, { folder, saved: () => readdirSync(folder) }));
      await extension.close();
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
    { scope: 'worker', timeout: 60_000 },
  ],

  /** `await app(site, tool)` serves a site, enables a layer whose one tool is `act`, and opens the first page. */
  app: async ({ extension, page, serve }, use) => {
    await use(async (site, tool, ...otherOrigins) => {
      const origin = await serve(site);
      const layer = layerOf({
        components: COMPONENTS,
        tools: [{ name: 'act', description: 'Acts.', ...tool }],
      });
      await extension.enable(layer, origin, ...otherOrigins);
      await page.goto(origin);
      const call = (way, args = {}) =>
        way === 'agent' ? callAsAgent(page, args) : extension.call(page, 'act', args, { via: way });
      return { origin, layer, call };
    });
  },
});

const text = [{ name: 'text', extract: 'text' }];
const COMPONENTS = {
  Go: { selector: '.go', properties: text },
  Name: '#name',
  Save: '#save',
  Out: { selector: '#out', properties: text },
};

const CALL = `async (name, args) => {
  for (;; await new Promise((resolve) => setTimeout(resolve, 10))) {
    const tool = (await document.modelContext.getTools()).find((one) => one.name === name);
    if (tool) return document.modelContext.executeTool(tool, args);
  }
}`;

/** Playwright's own scripts count as a gesture, which lets one pop-up through. */
export async function callInPage(page, name, args = {}, userGesture = true) {
  const session = await page.context().newCDPSession(page);
  const expression = `(${CALL})(${JSON.stringify(name)}, ${JSON.stringify(args)})`;
  const { result } = await session.send('Runtime.evaluate', { expression, awaitPromise: true, userGesture });
  return JSON.parse(result.value);
}

/** A link to a file is first taken for a page load, so the agent has to collect its result. */
async function callAsAgent(page, args) {
  const envelope = await callInPage(page, 'act', args);
  return envelope.pending ? callInPage(page, 'sightkick_result') : envelope;
}

/** A route that answers only once the test lets it. */
export function held(answer) {
  const gate = { asked: 0 };
  const opened = new Promise((resolve) => (gate.release = resolve));
  gate.route = (request, response) => {
    gate.asked++;
    return opened.then(() => answer(request, response));
  };
  return gate;
}

export const html = (body) => (_, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end(body);
