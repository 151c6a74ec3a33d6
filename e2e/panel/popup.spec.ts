import { toolNames } from '../support/agent';
import { expect, test } from '../support/test';
import { expectAccessible } from './axe';
import { openPopup } from './panel';
import { SHOP, shopLayer } from './shop';

test('the popup turns layers on and off, limits a site to reading, and pauses everything', async ({
  extension,
  page,
  serve,
}) => {
  await extension.enable(shopLayer());
  await page.goto(await serve(SHOP));
  const popup = await openPopup(extension, page);

  async function flip(name, offered, summary) {
    await popup.getByRole('switch', { name }).click();
    await expect.poll(() => toolNames(page)).toEqual(offered);
    await expect(popup.getByRole('status')).toHaveText(summary);
  }

  const all = ['add_item', 'list_items', 'unlock', 'wait_long'];
  await flip('shop 6 tools', all, '4 tools on this tab');
  await flip('Read-only', ['list_items', 'wait_long'], '2 tools on this tab');
  for (const colorScheme of ['light', 'dark']) {
    await popup.emulateMedia({ colorScheme });
    await expectAccessible(popup, `the popup, ${colorScheme}`);
  }
  await flip('Read-only', all, '4 tools on this tab');
  await flip('Pause everything', [], 'Paused');
  await flip('Pause everything', all, '4 tools on this tab');
  await flip('shop', [], '0 tools on this tab');

  await page.goto('about:blank');
  await expect(popup.getByText('Extensions cannot touch this page')).toBeVisible();
});
