import { openBuild } from '../authoring/build';
import { expect, test } from '../support/test';
import { interleave, report } from './measure';

const ROUNDS = { rounds: 7, warmUps: 1 };

/** The page's own listener comes before the extension's, so its clock sees how long a press holds the page up. */
const ordersPage = (rows) => `<!doctype html><button id="export">Export</button>
  <table id="orders"><thead><tr><th>Order</th><th>Customer</th><th>Total</th><th></th></tr></thead><tbody>
  ${Array.from(
    { length: rows },
    (
      _,
      i,
    ) => `<tr class="order" data-testid="order-${i}"><td>A${i}</td><td><a href="/customers/${i}">Customer ${i}</a></td>
      <td class="total">$${i}.50</td><td><button class="refund">Refund</button></td></tr>`,
  ).join('')}</tbody></table>
  <script>
    addEventListener('pointerdown', () => {
      const start = performance.now();
      window.heldUp = new Promise((resolve) =>
        scheduler.postTask(() => resolve(performance.now() - start), { priority: 'user-blocking' }));
    }, true);
  </script>`;

for (const rows of [20, 10_000]) {
  test(`picking and recording in a table of ${rows} rows`, async ({ extension, page, serve }) => {
    test.setTimeout(300_000);
    await page.goto(await serve({ '*': ordersPage(rows) }));
    const ui = await openBuild(extension, page);
    await ui.newLayer();

    /** By coordinates, since a locator's own search would be at work in the page too. */
    async function press(selector) {
      const { x, y } = await page.evaluate(
        (selector) => document.querySelector(selector).getBoundingClientRect().toJSON(),
        selector,
      );
      await page.mouse.click(x + 5, y + 5);
      return page.evaluate(() => window.heldUp);
    }

    async function pick(selector, name) {
      await ui.startPicking();
      const ms = await press(selector);
      await expect(ui.view.getByLabel('Component name')).toHaveValue(name);
      await ui.button('Undo').click();
      await ui.button('Undo').waitFor({ state: 'detached' });
      return ms;
    }

    const picks = await interleave(
      {
        'a button': () => pick('#export', 'ExportButton'),
        'a row, with list detection': () => pick('tr:nth-child(3) .total', 'Order'),
      },
      ROUNDS,
    );
    report(`Pick, ${rows} rows`, picks);

    await ui.startRecording();
    async function recordClick(round) {
      const ms = await press(`tbody tr:nth-child(${round + 1}) .refund`);
      await expect(ui.recorded.nth(round)).toContainText(/click Order\[\w+="{{\w+}}"\] RefundButton/);
      return ms;
    }
    report(`Record, ${rows} rows`, await interleave({ 'a click in a row': recordClick }, ROUNDS));
    await ui.button('Stop').click();
  });
}
