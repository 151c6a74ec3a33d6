import { setTimeout as sleep } from 'node:timers/promises';

/** The CPU time that the page's main thread spends on one reload, from a trace. */
export async function loadCost(page, ready = 'body') {
  const browser = page.context().browser();
  await browser.startTracing(page, {
    categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'],
  });
  await page.reload();
  await page.waitForSelector(ready);
  await sleep(200);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const { pid, tid } = traceEvents.find(({ name }) => name === 'CommitLoad');
  const tasks = traceEvents.filter(
    (event) => event.name === 'RunTask' && event.pid === pid && event.tid === tid,
  );
  return tasks.reduce((sum, { tdur = 0 }) => sum + tdur, 0) / 1000;
}
