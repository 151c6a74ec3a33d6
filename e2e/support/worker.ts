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
