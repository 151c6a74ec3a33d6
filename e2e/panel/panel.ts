import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/browser';
import { expect, test } from '../support/test';
import { showPanel } from './shared-devtools';

export const example = (name) => join(ROOT, 'examples', name);

/** Writes files into this test's own folder, and returns the path of `name` there. */
export function writeFiles(name, files) {
  const root = test.info().outputPath(name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export function copyExample(name) {
  const folder = test.info().outputPath(name);
  cpSync(example(name), folder, { recursive: true });
  return folder;
}

/** Opens the real panel, and names its parts as a user would. */
export async function openUi(extension, page, size = undefined) {
  const opened = await showPanel(extension, page, size);
  const { devtools, panel } = opened;
  const view = panel.getByRole('tabpanel');
  const tools = view.getByRole('listbox', { name: 'Tools' });
  const result = view.getByRole('region', { name: 'Result' });
  const form = view.getByRole('form', { name: 'Arguments' });
  const button = (name) => panel.getByRole('button', { name, exact: typeof name === 'string' });
  const tool = (name) => tools.getByRole('option').filter({ has: panel.getByText(name, { exact: true }) });
  const field = (name) => form.getByLabel(name, { exact: true });

  async function fill(args) {
    for (const [name, value] of Object.entries(args)) {
      const isChoice = await field(name).evaluate((control) => control.localName === 'select');
      await (isChoice ? field(name).selectOption({ label: String(value) }) : field(name).fill(String(value)));
    }
  }

  return {
    ...opened,
    ...{ view, tools, result, form, button, tool, field, fill },
    detail: view.getByRole('region', { name: 'Tool', exact: true }),
    outcome: result.locator('.result-head').getByRole('status'),
    value: result.getByRole('group', { name: 'Value' }),
    steps: result.getByRole('list', { name: 'Steps' }).getByRole('listitem'),
    offered: tools.locator('[aria-description="Offered here"]'),
    surface: panel.getByRole('status', { name: 'WebMCP' }),
    show: (name) => panel.getByRole('tab', { name, exact: true }).click(),

    async run(args = {}) {
      await fill(args);
      await button('Run').click();
    },

    async setTheme(colorScheme) {
      await devtools.emulateMedia({ colorScheme });
      await expect(panel.locator('html')).toHaveAttribute('data-theme', colorScheme);
    },

    /** Clicks a copy button and returns what is then on the clipboard. */
    async copied(name) {
      await button(name).click();
      await expect(button(name)).toHaveAttribute('data-copied', 'true');
      await panel.evaluate(() =>
        document.body.append(Object.assign(document.createElement('textarea'), { id: 'pasted' })),
      );
      await panel.locator('#pasted').press('ControlOrMeta+v');
      return panel.locator('#pasted').evaluate((box) => (box.remove(), box.value));
    },

    async choose(label, path) {
      const [chooser] = await Promise.all([devtools.waitForEvent('filechooser'), button(label).click()]);
      await chooser.setFiles(path);
    },

    async downloaded(name) {
      const [download] = await Promise.all([devtools.waitForEvent('download'), button(name).click()]);
      return readFileSync(await download.path(), 'utf8');
    },
  };
}

/** The labels of what is highlighted in a page. The overlay's root is closed, so only the protocol sees in. */
export async function highlighted(page) {
  const session = await page.context().newCDPSession(page);
  const { root } = await session.send('DOM.getDocument', { depth: -1, pierce: true });
  await session.detach();
  const labels = ({ attributes = [], children = [], shadowRoots = [] }) => [
    ...attributes.filter((_, i) => attributes[i - 1] === 'data-label'),
    ...[...children, ...shadowRoots].flatMap(labels),
  ];
  return labels(root);
}

/** The toolbar's real popup, over a page. */
export async function openPopup(extension, page) {
  await page.bringToFront();
  const tabId = await extension.tabId(page);
  const opened = extension.context.waitForEvent('page');
  await (
    await extension.serviceWorker()
  ).evaluate(async (tabId) => {
    const { windowId } = await chrome.tabs.get(tabId);
    await chrome.action.openPopup({ windowId });
  }, tabId);
  return opened;
}
