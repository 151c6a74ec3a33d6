import { expect } from '@playwright/test';

/** Stops the extension's worker, as the browser may at any moment. */
export async function stopWorker(page) {
  const session = await page.context().newCDPSession(page);
  const stopped = new Promise((resolve) =>
    session.on(
      'ServiceWorker.workerVersionUpdated',
      ({ versions }) => versions.some((version) => version.runningStatus === 'stopped') && resolve(),
    ),
  );
  await session.send('ServiceWorker.enable');
  await session.send('ServiceWorker.stopAllWorkers');
  await stopped;
  await session.detach();
}

/** A server can hear of a page load before the worker has stored the run that is crossing it. */
export function untilCheckpointIsStored(context, holding = 'checkpoint') {
  return expect(async () => {
    const worker = context.serviceWorkers().findLast((one) => one.url().startsWith('chrome-extension:'));
    const stored = Object.values(await worker.evaluate(() => chrome.storage.session.get())).join();
    expect(stored).toContain('"isClaimed":false');
    expect(stored).toContain(holding);
  }).toPass({ intervals: [10], timeout: 15_000 });
}
