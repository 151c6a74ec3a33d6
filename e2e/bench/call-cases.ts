/** Tool calls beside the raw-DOM floor and Playwright. Every result is checked. */
import { deepStrictEqual } from 'node:assert';
import { toolNames } from '../support/agent';
import { runtimeScript } from '../support/runtime';
import { expect, test } from '../support/test';
import { interleave, ratio, report, timed } from './measure';
import { benchLayer, benchPage, COLUMNS, FIELDS, PRECISE_CLOCK, rowOf } from './page';

/** One call both waits and reads. */
const statusOnceItIs = async (page, text) => ({
  ok: true,
  value: await page.locator('#status').getByText(text, { exact: true }).textContent(),
});

/** A locator looks again after longer and longer pauses, and this at each frame. */
async function statusWhenItBecomes(page, text) {
  const look = (text) => document.getElementById('status').textContent === text && text;
  return { ok: true, value: await (await page.waitForFunction(look, text)).jsonValue() };
}

/** As one string, since Playwright is slow to carry many objects. */
const listBy = (property) => async (page) => {
  const read = (rows, [columns, property]) =>
    JSON.stringify(
      rows.map((row) => {
        const item = {};
        for (const name of columns) item[name] = row.querySelector(`.${name}`)[property];
        return item;
      }),
    );
  return { ok: true, items: JSON.parse(await page.locator('.row').evaluateAll(read, [COLUMNS, property])) };
};

const submit = (title, tool) => ({
  title,
  tool,
  rounds: tool === 'now' ? 101 : 31,
  args: (n) => ({ text: `text ${n}` }),
  expected: ({ text }) => ({ ok: true, value: text }),
  async playwright(page, { text }) {
    await page.locator('#text').fill(text);
    await page.locator(`#${tool}`).click();
    return (tool === 'now' ? statusOnceItIs : statusWhenItBecomes)(page, text);
  },
});

const list = (rows) => ({
  title: `list of ${rows} rows`,
  tool: 'list',
  rows,
  rounds: rows > 1000 ? 11 : 41,
  args: () => ({}),
  expected: () => ({ ok: true, items: Array.from({ length: rows }, (_, i) => rowOf(i)) }),
  playwright: listBy('textContent'),
  byInnerText: listBy('innerText'),
});

const pick = (title, tool, locate) => ({
  title,
  tool,
  rows: 10_000,
  rounds: 11,
  args: (n) => ({
    id: String((n * 7919) % 10_000),
    ...(tool === 'pick_text' && { name: `Item ${(n * 7919) % 10_000}` }),
  }),
  expected: ({ id }) => ({ ok: true, value: id }),
  async playwright(page, args) {
    await locate(page, args).locator('button').click();
    return statusOnceItIs(page, args.id);
  },
});

export const AT_ONCE = submit('fill, click, wait, read; feedback at once', 'now');

const WORK = [
  AT_ONCE,
  submit('the same; feedback after 30 ms', 'later'),
  {
    title: 'a form of 10 fields',
    tool: 'form',
    rounds: 41,
    args: (n) => Object.fromEntries(FIELDS.map((id) => [id, `${id}-${n}`])),
    expected: (args) => ({ ok: true, value: Object.values(args).join() }),
    async playwright(page, args) {
      for (const id of FIELDS) await page.locator(`#${id}`).fill(args[id]);
      await page.locator('#send').click();
      return statusOnceItIs(page, Object.values(args).join());
    },
  },
  ...[100, 1000, 10_000].map(list),
  pick('click one row of 10000, by attribute', 'pick', (page, { id }) =>
    page.locator(`.row[data-id="${id}"]`),
  ),
  pick('click one row of 10000, by text', 'pick_text', (page, { name }) =>
    page.locator('.row').filter({ has: page.getByText(name, { exact: true }) }),
  ),
];

/** Opens the page, and gives the means to make a contender whose result is checked. */
export async function prepare({ extension, page, serve }, work, standalone = false) {
  const origin = await serve({ '/': benchPage(work.rows ?? 0) }, PRECISE_CLOCK);
  if (!standalone) await extension.enable(benchLayer(), origin);
  await page.goto(origin);
  if (standalone) {
    await page.addScriptTag({ content: runtimeScript() });
    await page.evaluate((ir) => window.__sightkick.load(ir), benchLayer().ir);
  }
  await expect.poll(() => toolNames(page)).toContain(work.tool);
  await page.evaluate(async () => {
    const tools = new Map((await document.modelContext.getTools()).map((tool) => [tool.name, tool]));
    window.call = async (name, args) => {
      const start = performance.now();
      const text = await document.modelContext.executeTool(tools.get(name), args);
      return [performance.now() - start, text];
    };
  });
  let calls = 0;
  /** `perform` resolves to the envelope, and to the time if it took its own. */
  return (perform) => async () => {
    const args = work.args(++calls);
    // Each contender starts on a page that has drawn what the last one did.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 5))));
    let outcome;
    const ms = await timed(async () => (outcome = await perform(args)));
    deepStrictEqual(outcome.envelope, work.expected(args));
    return outcome.ms ?? ms;
  };
}

export function callCases(surface) {
  for (const work of WORK) {
    test(`${surface}: ${work.title}`, async ({ extension, page, serve }) => {
      const contender = await prepare({ extension, page, serve }, work, surface === 'runtime');
      const inPage = (name) => async (args) => {
        const [ms, text] = await page.evaluate(([name, args]) => window.call(name, args), [name, args]);
        return { ms, envelope: JSON.parse(text) };
      };
      const fromNode = async (args) => ({ envelope: (await inPage(work.tool)(args)).envelope });
      const times = await interleave(
        {
          ours: contender(inPage(work.tool)),
          floor: contender(inPage(`floor_${work.tool}`)),
          ...(!work.rows && { 'floor with focus()': contender(inPage(`focusing_${work.tool}`)) }),
          ...(surface === 'native' && {
            'ours from Node': contender(fromNode),
            Playwright: contender(async (args) => ({ envelope: await work.playwright(page, args) })),
            ...(work.byInnerText && {
              'Playwright by innerText': contender(async () => ({ envelope: await work.byInnerText(page) })),
            }),
          }),
        },
        { rounds: work.rounds, warmUps: 3 },
      );
      const peers = Object.keys(times).filter((name) => name.startsWith('Playwright'));
      const floors = Object.keys(times).filter((name) => name.startsWith('floor'));
      report(
        `${surface}: ${work.title}`,
        times,
        ...floors.map((name) => `${ratio(times.ours, times[name])} ${name}`),
        ...peers.map((name) => `${ratio(times[name], times['ours from Node'])} the speed of ${name}`),
      );
    });
  }
}
