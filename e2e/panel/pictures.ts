import { join } from 'node:path';
import { launchExtension, ROOT } from '../support/browser';
import { expect } from '../support/test';
import { example } from './panel';

export const SIZE = { width: 1200, height: 520 };
export const PAGE_SIZE = { width: 1200, height: 400 };

const SCALE = 2;

export const launchForPictures = () =>
  launchExtension({
    viewport: SIZE,
    deviceScaleFactor: SCALE,
    // The toolbar's popup is no taller than the screen.
    args: [`--force-device-scale-factor=${SCALE}`, '--screen-info={3000x2000}'],
  });

export const image = (name) => ({
  path: join(ROOT, 'docs/images', `${name}.webp`),
  type: 'webp',
  quality: 85,
  animations: 'disabled',
});

/** Takes an empty panel on the flights demo to a sorted list of flights. */
export async function searchAndSort(ui) {
  await ui.drop(example('flights'));
  await ui.button('Enable on this site').click();
  await ui.run({ origin: 'SFO', destination: 'JFK' });
  await ui.button(/^sort_flights Bring/).click();
  await ui.run({ order: 'Cheapest' });
  await expect(ui.outcome).toHaveText('OK');
}

/** The page above the panel, as when DevTools is docked. */
export async function saveDocked(context, name, ...pages) {
  const pictures = [];
  for (const page of pages) pictures.push((await page.screenshot()).toString('base64'));
  const sheet = await context.newPage();
  await sheet.setContent(
    `<style>main { display: grid; gap: 1px; width: ${SIZE.width}px; padding: 1px; background: #c2c8d2 } img { width: 100% }</style>
    <main>${pictures.map((data) => `<img src="data:image/png;base64,${data}">`).join('')}</main>`,
  );
  await sheet.locator('main').screenshot(image(name));
  await sheet.close();
}
