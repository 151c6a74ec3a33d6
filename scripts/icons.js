/** Draws the extension's PNG icons from public/icons/icon.svg. Run it after changing that file. */
import { readFileSync } from 'node:fs';
import { installDependencies, provideBrowser } from './setup.js';

/** Size to padding. The Chrome Web Store wants its large icon to be 96 px of artwork. */
const ICONS = { 16: 0, 32: 0, 48: 0, 128: 16 };

installDependencies();
await provideBrowser();

const { chromium } = await import('playwright-core');
const browser = await chromium.launch({ executablePath: process.env.SIGHTKICK_BROWSER });
const page = await browser.newPage();
const svg = readFileSync('public/icons/icon.svg', 'utf8');
for (const [size, padding] of Object.entries(ICONS)) {
  await page.setViewportSize({ width: Number(size), height: Number(size) });
  await page.setContent(`<body style="margin: ${padding}px; display: grid">${svg}</body>`);
  await page.screenshot({ path: `public/icons/icon-${size}.png`, omitBackground: true });
}
await browser.close();
