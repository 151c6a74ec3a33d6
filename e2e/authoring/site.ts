import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test as base } from '../support/test';
import { bundleApp } from '../widgets/support/bundle';
import { callAcrossLoads, openBuild } from './build';

export { expect } from '../support/test';
export { type } from './build';

export const SLOW = { tag: '@slow' };

/** A site whose page is one of the widget tests' apps, named as `file.export`. */
export async function appSite(app) {
  const [file, name] = app.split('.');
  const bundle = await bundleApp(file);
  return ({ url }, response) => {
    const isScript = url.startsWith('/apps/');
    response.writeHead(200, { 'content-type': isScript ? 'text/javascript' : 'text/html' });
    const page = `<!doctype html><div id="root"></div>
      <script type="module">window.state = {}; (await import('/apps/${file}.js')).${name}(root)</script>`;
    response.end(isScript ? readFileSync(join(bundle, basename(url))) : page);
  };
}

/** `open(site, path?)` shows a site, or one page's HTML, and gives the Build view with a new layer and a `call`. */
export const test = base.extend({
  open: ({ extension, page, serve }, use) =>
    use(async (site, path = '/') => {
      const origin = await serve(typeof site === 'string' ? { '*': `<!doctype html>${site}` } : site);
      await page.goto(origin + path);
      const ui = await openBuild(extension, page);
      await ui.newLayer();
      return { ...ui, origin, call: (tool, args = {}) => callAcrossLoads(extension, page, tool, args) };
    }),
});
