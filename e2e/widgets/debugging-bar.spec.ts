import { expect } from '../support/test';
import { test } from './support/stage';
import { click } from './support/steps';

test.use({ debuggingBar: true });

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
