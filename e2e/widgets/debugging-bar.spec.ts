import { launchExtension } from '../support/browser';
import { expect } from '../support/test';
import { test as base } from './support/stage';
import { click } from './support/steps';

const test = base.extend({
  extension: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const extension = await launchExtension({ debuggingBar: true });
      await use(extension);
      await extension.close();
    },
    { scope: 'worker', timeout: 20_000 },
  ],
});

test("the debugging bar does not close the menu that the panel's first real click opens", async ({
  extension,
  stage,
}) => {
  await stage.set({ app: 'radix.select', steps: [click('#open'), click('[role=option]', { text: 'Pear' })] });
  await stage.open();
  const heightBefore = await stage.page.evaluate(() => innerHeight);
  expect(await extension.commands.callTool({ ...stage.request('real'), caller: 'panel' })).toEqual({
    ok: true,
  });
  expect(await stage.state()).toEqual({ fruit: 'Pear' });
  expect(await stage.page.evaluate(() => innerHeight)).toBeLessThan(heightBefore);
});
