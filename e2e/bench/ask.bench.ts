/** What the panel adds to each call of a conversation, with a scripted model that answers at once. */
import { call, modelFixture, showAsk } from '../ask/ask';
import { openUi } from '../panel/panel';
import { expect, test as base } from '../support/test';
import { report, summarize } from './measure';
import { benchLayer, benchPage } from './page';

const test = base.extend({ model: modelFixture });

for (const count of [9, 90]) {
  test(`${count} calls that each list 100 rows`, async ({ extension, page, serve, model }) => {
    const origin = await serve({ '/': benchPage(100) });
    await extension.enable(benchLayer(), origin);
    await page.goto(origin);
    const askedAt = [];
    const turn = (reply) => () => (askedAt.push(performance.now()), reply);
    const script = [...Array.from({ length: count }, () => turn(call('list'))), turn({ text: 'All read.' })];
    const gemini = await model('gemini', script);
    const ui = await showAsk(await openUi(extension, page));
    await ui.choose(gemini, { turns: count + 1 });
    await ui.send('Read the list');
    await expect.poll(() => askedAt, { timeout: 300_000 }).toHaveLength(count + 1);
    await expect(ui.log).toContainText('All read.');
    expect(gemini.requests.at(-1).last.items).toHaveLength(100);
    const turns = askedAt.slice(1).map((at, index) => at - askedAt[index]);
    report(`Ask, ${count} calls`, {
      'a turn': summarize(turns),
      'the last five': summarize(turns.slice(-5)),
    });
  });
}
