import { toolNames } from '../support/agent';
import { expect, test as base } from '../support/test';
import { desktop, lacksDesktop, pressUntil } from './desktop';
import { SHOP, shopLayer } from './shop';

const test = base.extend({ desktop });
test.skip(lacksDesktop, 'needs Xvfb and xdotool');

/** Where the pinned icon is in a window 1,280 pixels wide. */
const ICON = [1131, 63];

test(
  'the toolbar’s icon opens the popup for the tab, and a click in it enables a layer',
  { tag: '@slow' },
  async ({ desktop: { extension, page, xdotool }, serve }) => {
    await extension.enable(shopLayer());
    const origin = await serve(SHOP);
    await page.goto(origin);
    const findPopup = () => extension.context.pages().find((one) => one.url().endsWith('/popup.html'));
    await pressUntil(xdotool, ICON, () => findPopup() !== undefined);
    const popup = findPopup();
    await expect(popup.getByText(origin)).toBeVisible();

    const toggle = popup.getByRole('switch', { name: 'shop' });
    const place = await toggle.evaluate((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return [screenX + x + width / 2, screenY + y + height / 2].map(Math.round);
    });
    await pressUntil(xdotool, place, () => toggle.isChecked());
    await expect.poll(() => toolNames(page)).toContain('add_item');
    await expect(popup.getByRole('status')).toHaveText('4 tools on this tab');
  },
);
