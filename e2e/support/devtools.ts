import { expect } from '@playwright/test';

/** Opens the real DevTools on a page and selects our panel. This leans on internals, so Playwright is pinned. */
export async function openPanel(extension, page, size = { width: 1200, height: 700 }) {
  const { context, id } = extension;
  const { targetInfo } = await (await context.newCDPSession(page)).send('Target.getTargetInfo');
  const opened = context.waitForEvent('page');
  const browserSession = await context.browser().newBrowserCDPSession();
  await browserSession.send('Target.openDevTools', { targetId: targetInfo.targetId });
  const devtools = await opened;
  await devtools.waitForURL(/^devtools:/);
  const findPanel = () => devtools.frames().find((frame) => frame.url().endsWith('/panel.html'));
  await expect(async () => {
    await devtools.evaluate(
      (panelId) => globalThis.InspectorFrontendAPI.showPanel(panelId),
      `chrome-extension://${id}Sightkick`,
    );
    expect(findPanel()).toBeTruthy();
  }).toPass({ intervals: [150], timeout: 45_000 });

  /** A panel that has just been shown or resized gets no clicks until the browser has drawn it there. */
  async function untilPointerArrives() {
    const panel = findPanel();
    await expect(async () => {
      await panel.evaluate(() => {
        globalThis.hasPointer = false;
        addEventListener('mousemove', () => (globalThis.hasPointer = true), { once: true, capture: true });
      });
      const { x, y, width, height } = await (await panel.frameElement()).boundingBox();
      await devtools.mouse.move(x + width - 2, y + height - 2);
      expect(await panel.evaluate(() => globalThis.hasPointer)).toBe(true);
    }).toPass({ intervals: [20], timeout: 15_000 });
  }

  async function resize(size) {
    await devtools.setViewportSize(size);
    await untilPointerArrives();
  }

  /** Comes back from another tab of DevTools. */
  async function reselect() {
    await devtools.getByRole('tab', { name: 'Sightkick' }).click();
    await untilPointerArrives();
  }

  await resize(size);

  /**
   * Drops files or folders on the middle of the panel, as from a file manager. The browser gives a drop to the
   * element of the last `dragover`, so it is lost if the panel has just drawn that again.
   */
  async function drop(...files) {
    const session = await context.newCDPSession(devtools);
    const { width, height } = devtools.viewportSize();
    const data = { items: [], files, dragOperationsMask: 1 };
    const panel = findPanel();
    await panel.evaluate(() => {
      globalThis.hasDrop = false;
      addEventListener('drop', () => (globalThis.hasDrop = true), { once: true, capture: true });
    });
    await expect(async () => {
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await session.send('Input.dispatchDragEvent', { type, x: width / 2, y: height / 2, data });
      await expect
        .poll(() => panel.evaluate(() => globalThis.hasDrop), { intervals: [10], timeout: 5000 })
        .toBe(true);
    }).toPass({ timeout: 30_000 });
  }

  return { devtools, panel: findPanel(), drop, resize, reselect };
}
