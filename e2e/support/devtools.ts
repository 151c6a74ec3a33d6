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
  await devtools.setViewportSize(size);

  /** Drops files or folders on the middle of the panel, as from a file manager. */
  async function drop(...files) {
    const session = await context.newCDPSession(devtools);
    const { width, height } = devtools.viewportSize();
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: width / 2, y: height / 2, data });
    }
  }

  return { devtools, panel: findPanel(), drop };
}
