import { openUi } from '../panel/panel';
import { SHOP, shopLayer } from '../panel/shop';
import { layerOf } from '../support/layer';
import { expect, test } from '../support/test';
import { interleave, report, summarize } from './measure';

/** Runs in the panel. Notes, in `window.painted`, when something that fits a selector is first on screen. */
function notePaint(selector) {
  if (!location.pathname.endsWith('/panel.html')) return;
  window.painted = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() =>
        setTimeout(() => resolve({ sinceLoad: performance.now(), at: Date.now() })),
      );
    });
    observer.observe(document, { childList: true, subtree: true, attributes: true });
  });
}

const manyTools = (count) =>
  layerOf({
    components: { Name: '#name' },
    tools: Array.from({ length: count }, (_, i) => ({
      name: `tool_${i}`,
      params: [{ name: 'text' }],
      steps: [{ fill: { query: 'Name', value: '{{text}}' } }],
    })),
  });

for (const count of [30, 300]) {
  test(`panel shown to usable, with ${count} tools`, async ({ extension, page, serve }) => {
    const origin = await serve(SHOP);
    await extension.enable(manyTools(count), origin);
    await page.goto(origin);
    await extension.context.addInitScript(notePaint, 'body:has([role=option]) [type=submit]:enabled');
    const open = async () => {
      const ui = await openUi(extension, page);
      await expect(ui.surface).toContainText(`${count} tools`);
      const { sinceLoad } = await ui.panel.evaluate(() => window.painted);
      await ui.devtools.close();
      return sinceLoad;
    };
    const times = await interleave({ panel: open }, { rounds: 7, warmUps: 1 });
    report(`Panel shown to usable, ${count} tools`, times, 'target 300 ms');
  });
}

for (const count of [10_000, 100_000]) {
  test(`${count} rows on screen`, async ({ extension, page, serve }) => {
    const origin = await serve(SHOP);
    await extension.enable(shopLayer(), origin);
    await page.goto(origin);
    const tabId = await extension.tabId(page);
    const ui = await openUi(extension, page);
    await ui.tool('list_items').click();

    const show = async (round) => {
      await page.evaluate(
        ([count, round]) => {
          const list = document.querySelector('ul');
          list.innerHTML = Array.from({ length: count }, (_, i) => `<li>row ${i} of round ${round}`).join('');
          return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        },
        [count, round],
      );
      await ui.panel.evaluate(notePaint, `[role=cell][title="row 0 of round ${round}"]`);
      await ui.run();
      const { at } = await ui.panel.evaluate(() => window.painted);
      await expect(ui.result.getByRole('table')).toHaveAttribute('aria-rowcount', String(count + 1));
      const worker = await extension.serviceWorker();
      return (
        at -
        (await worker.evaluate(async (tabId) => {
          const { startedAt, durationMs } = (await globalThis.sightkick.commands.listRuns(tabId)).at(-1);
          return startedAt + durationMs;
        }, tabId))
      );
    };
    const times = await interleave({ panel: show }, { rounds: count > 10_000 ? 3 : 11, warmUps: 1 });
    report(
      `${count} rows, from the end of the run in the page to the screen`,
      times,
      ...(count > 10_000 ? [] : ['target 100 ms']),
    );

    const frames = await ui.result.getByRole('table').evaluate(async (table) => {
      const stamps = [];
      for (let i = 0; i <= 120; i++) {
        table.scrollTop = (table.scrollHeight * i) / 120;
        stamps.push(await new Promise(requestAnimationFrame));
      }
      return stamps.slice(1).map((stamp, i) => stamp - stamps[i]);
    });
    await expect(ui.result.getByRole('cell').last()).toContainText(`row ${count - 1} `);
    report(`${count} rows, one frame of scrolling from top to bottom`, { panel: summarize(frames) });
  });
}
