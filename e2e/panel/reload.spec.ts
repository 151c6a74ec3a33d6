import { launchExtension } from '../support/browser';
import { expect, test } from '../support/test';
import { openUi } from './panel';
import { SHOP, shopLayer } from './shop';

test('a reload of the extension closes DevTools, and the next panel works with no reload of the page', async ({
  serve,
}) => {
  const origin = await serve(SHOP);
  let page;
  const beforeInstall = async (context) => (page = await context.newPage()).goto(origin);
  const extension = await launchExtension({ beforeInstall });
  await extension.enable(shopLayer(), origin);
  let ui = await openUi(extension, page);
  await ui.offered.first().waitFor();
  await Promise.all([ui.devtools.waitForEvent('close'), extension.install()]);
  ui = await openUi(extension, page);
  await ui.run({ name: 'Tea' });
  await expect(ui.outcome).toHaveText('OK');
  await expect(page.getByRole('listitem')).toHaveText(['Tea']);
  await extension.close();
});
