import { callTool } from '../support/agent';
import { layerOf } from '../support/layer';
import { withRuntime } from '../support/runtime';
import { test as base } from '../support/test';

export { expect } from '../support/test';

export const properties = (extracts) =>
  Object.entries(extracts).map(([name, extract]) => ({ name, extract }));
export const listOf = (rows, ...names) => ({
  list: { rows, fields: Object.fromEntries(names.map((name) => [name, name])) },
});

/** `open(html, layer)` shows the page with the layer enabled, and gives a function that calls its tools. */
export const test = base.extend({
  standalone: [false, { option: true }],
  open: ({ extension, page, serve, standalone }, use) =>
    use(async (html, layer, { path = '/', routes = {} } = {}) => {
      const head = standalone ? withRuntime(layerOf(layer)) : '';
      const origin = await serve({ '*': `<!doctype html><meta charset="utf-8">${head}${html}`, ...routes });
      if (!standalone) await extension.enable(layerOf(layer), origin);
      await page.goto(origin + path);
      return (name, args) => callTool(page, name, args);
    }),
});
