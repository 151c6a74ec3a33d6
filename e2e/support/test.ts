import { test as base } from '@playwright/test';
import { launchExtension } from './browser';
import { startSite } from './server';

export { expect } from '@playwright/test';

/** One browser serves many tests. `test.use({ native: false })` at the top of a file tests the polyfill. */
export const test = base.extend({
  native: [true, { scope: 'worker', option: true }],
  debuggingBar: [false, { scope: 'worker', option: true }],

  extension: [
    async ({ native, debuggingBar }, use) => {
      const extension = await launchExtension({ native, debuggingBar });
      await use(extension);
      await extension.close();
    },
    { scope: 'worker' },
  ],

  page: async ({ extension }, use) => {
    await use(await extension.context.newPage());
    await extension.reset();
  },

  /** `await serve(site, headers?)` gives the origin of a site that lasts for the test. See `startSite`. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  serve: async ({}, use) => {
    const sites = [];
    await use(async (site, headers) => {
      sites.push(await startSite(site, headers));
      return sites.at(-1).origin;
    });
    for (const site of sites) site.close();
  },
});
