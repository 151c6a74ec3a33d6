import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPopup, openUi } from '../panel/panel';
import { expect, test } from '../panel/shared-devtools';
import { callTool } from '../support/agent';
import { EXTENSION, launchExtension } from '../support/browser';
import { layerOf } from '../support/layer';

const SAVE =
  '<a id="save" href="data:text/csv,abc" download="report.csv" onclick="this.append(\'d\')">Save</a>';
const exportBy = (steps) =>
  layerOf({
    components: { Open: '#open', Save: '#save' },
    tools: [{ name: 'export', description: 'Export.', steps, returns: { download: true } }],
  });

test(
  'the panel steps through a pop-up, and shows its download',
  { tag: '@slow' },
  async ({ extension, page, serve }) => {
    const origin = await serve({
      '/': `<button id="open" onclick="window.open('/dialog', '', 'width=400,height=400')">Open</button>`,
      '/dialog': SAVE,
    });
    await extension.enable(
      exportBy([{ click: { query: 'Open', opens: 'tab' } }, { click: { query: 'Save' } }]),
      origin,
    );
    await page.goto(origin);
    const ui = await openUi(extension, page);
    await ui.tool('export').click();
    await ui.button('Step through').click();
    await ui.button('Next step').click();
    await expect(ui.steps).toHaveText([/opened a tab/, /Save/]);
    await ui.button('Finish').click();
    await expect(ui.outcome).toHaveText('OK');
    await expect(ui.result).toContainText('report.csv');
  },
);

test('without the permission, a download is refused before it acts', { tag: '@slow' }, async ({ serve }) => {
  const folder = test.info().outputPath('extension');
  cpSync(EXTENSION, folder, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  manifest.permissions = manifest.permissions.filter((permission) => permission !== 'downloads');
  manifest.optional_permissions.push('downloads');
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
  const extension = await launchExtension({ extension: folder });
  try {
    const origin = await serve({ '/': SAVE });
    await extension.enable(exportBy([{ click: { query: 'Save' } }]), origin);
    const page = await extension.context.newPage();
    await page.goto(origin);
    expect(await callTool(page, 'export')).toEqual({
      ok: false,
      message: expect.stringContaining('"See downloads"'),
      url: page.url(),
    });
    await expect(page.locator('#save')).toHaveText('Save');
    const popup = await openPopup(extension, page);
    await expect(popup.getByRole('switch', { name: 'See downloads' })).not.toBeChecked();
  } finally {
    await extension.close();
  }
});
