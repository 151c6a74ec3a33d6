/** What reads a whole page: `capture`, `build --verify` and the panel's page check. */
import { rmSync } from 'node:fs';
import { stringify } from 'yaml';
import { test as cliTest } from '../cli/test';
import { expect, openSourceView, showPane, test } from '../source/support';
import { layerFromFiles } from '../support/layer';
import { interleave, report, timed } from './measure';
import { benchPage, COLUMNS } from './page';

const ROUNDS = { rounds: 7, warmUps: 1 };
const TOOL_COUNT = 30;

/** Each tool has a query of its own, so that none is answered from another's. */
function filesFor(origin) {
  const text = [{ name: 'text', extract: 'text' }];
  const row = (_, i) => ({
    name: `Row${i}`,
    selector: `.row:not(.unused-${i})`,
    properties: COLUMNS.map((name) => ({ name, extract: `${name}${i}.text` })),
    children: COLUMNS.map((name) => ({ name: `${name}${i}`, selector: `.${name}`, properties: text })),
  });
  const fields = Object.fromEntries(COLUMNS.map((name) => [name, name]));
  const tool = (_, i) => ({
    name: `list_${i}`,
    ensure_view: 'Home',
    returns: { list: { rows: `Row${i}`, fields } },
  });
  const many = (make) => Array.from({ length: TOOL_COUNT }, make);
  const yaml = (data) => stringify({ version: 1, ...data }, { aliasDuplicateObjects: false });
  return {
    '.sightmap/home.yaml': yaml({
      views: [{ name: 'Home', route: '/', url: `${origin}/`, components: many(row) }],
    }),
    '.sightkick/tools.yaml': yaml({ tools: many(tool) }),
  };
}

for (const rows of [100, 1000, 5000]) {
  cliTest(`capture and verify, ${rows} rows`, async ({ box, serve }) => {
    const files = filesFor(await serve({ '/': benchPage(rows) }));
    for (const [path, text] of Object.entries(files)) box.write(`app/${path}`, text);
    await box.sightkick('browser', 'app', '--headless');
    const command = (args, check) => timed(async () => check(await box.sightkick(...args)));
    const times = await interleave(
      {
        capture() {
          rmSync(box.path('app/.sightmap/snapshots'), { recursive: true, force: true });
          return command(['capture', 'app'], ({ stdout, stderr }) =>
            expect(stdout, stderr).toContain('.snap.tree.json'),
          );
        },
      },
      ROUNDS,
    );
    await box.sightkick('stop', 'app');
    const verify = () =>
      command(['build', 'app', '--verify'], ({ code, stderr }) =>
        expect([code, stderr]).toEqual([0, expect.not.stringContaining('verify.')]),
      );
    report(`${rows} rows, ${TOOL_COUNT} tools`, { ...times, ...(await interleave({ verify }, ROUNDS)) });
  });

  test(`page check, ${rows} rows`, async ({ extension, page, serve }) => {
    const origin = await serve({ '/': benchPage(rows) });
    await extension.enable(layerFromFiles(filesFor(origin)), origin);
    await page.goto(origin);
    const { panel } = await openSourceView(extension, page);
    await showPane(panel, 'Page check');
    const button = panel.getByRole('button', { name: 'Check this page' });
    const check = async () => {
      const ms = await button.evaluate(async (button) => {
        const start = performance.now();
        button.click();
        const status = button.nextElementSibling;
        await new Promise((resolve) => {
          const check = () => status.textContent !== 'Checking…' && resolve();
          new MutationObserver(check).observe(status, {
            subtree: true,
            childList: true,
            characterData: true,
          });
        });
        return performance.now() - start;
      });
      await expect(panel.getByText(`${TOOL_COUNT} queries of ${TOOL_COUNT} tools`)).toBeVisible();
      return ms;
    };
    report(`${rows} rows, ${TOOL_COUNT} tools`, await interleave({ 'page check': check }, ROUNDS));
  });
}
