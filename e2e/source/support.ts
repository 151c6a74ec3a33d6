import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import tasks from '../../examples/tasks/server.js';
import { expectAccessible } from '../panel/axe';
import { openUi } from '../panel/panel';
import { test as base, expect, showPanel } from '../panel/shared-devtools';
import { ROOT } from '../support/browser';
import { layerFromFolder } from '../support/layer';

export { expect };
export const TOOLS = '.sightkick/tools.yaml';

export const test = base.extend({
  /** A copy of the tasks demo's folder that the test may change. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  app: async ({}, use) => {
    const parent = mkdtempSync(join(tmpdir(), 'sightkick-source-'));
    const folder = join(parent, 'tasks');
    cpSync(join(ROOT, 'examples/tasks'), folder, { recursive: true });
    const read = (path = TOOLS) => readFileSync(join(folder, path), 'utf8');
    const write = (path, text) => writeFileSync(join(folder, path), text);
    const replace = (old, text, path = TOOLS) => write(path, read(path).replace(old, text));
    await use({ parent, folder, read, write, replace });
    rmSync(parent, { recursive: true, force: true });
  },
});

/** The file editor of a panel that shows the Source view. */
export function editorOf(panel) {
  const content = panel.locator('.source-editor .cm-content');
  const { keyboard } = panel.page();
  const line = (text) => content.locator('.cm-line', { hasText: text }).first();

  /** Selects the first occurrence of some text, as a drag would. */
  async function select(text) {
    await line(text).scrollIntoViewIfNeeded();
    await content.focus();
    await line(text).evaluate(async (element, text) => {
      const place = (offset) => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
        while (offset > walker.nextNode().length) offset -= walker.currentNode.length;
        return [walker.currentNode, offset];
      };
      await new Promise(requestAnimationFrame);
      const start = element.textContent.indexOf(text);
      getSelection().setBaseAndExtent(...place(start), ...place(start + text.length));
      await new Promise(requestAnimationFrame);
    }, text);
  }

  return {
    content,
    line,
    select,
    keyboard,
    async replace(old, text) {
      await select(old);
      await keyboard.insertText(text);
    },
    async putCursorAfter(text) {
      await select(text);
      await keyboard.press('ArrowRight');
    },
  };
}

export async function showSource(panel) {
  await panel.getByRole('tab', { name: 'Source' }).click();
  return editorOf(panel);
}

export async function openSourceView(extension, page, size = undefined) {
  const opened = await showPanel(extension, page, size);
  return { ...opened, editor: await showSource(opened.panel) };
}

/** The Source view on the tasks demo, with its layer stored and enabled. */
export async function openTasks({ extension, page, serve, app }) {
  const origin = await serve(tasks);
  const layerId = await extension.enable(layerFromFolder(app.folder), origin);
  await page.goto(origin);
  return { ...(await openSourceView(extension, page)), layerId };
}

/** The Source view on the tasks demo, with its folder dropped and enabled. */
export async function dropTasks({ extension, page, serve, app }) {
  await page.goto(await serve(tasks));
  const ui = await openUi(extension, page);
  await ui.button('Choose a folder').waitFor();
  await ui.drop(app.folder);
  await ui.button('Enable on this site').first().click();
  const described = (name) => expect.poll(() => descriptionOf(page, name));
  const layers = async () => (await extension.commands.readLibrary()).layers;
  return { ...ui, described, layers, editor: await showSource(ui.panel) };
}

/** Leaves the panel with only a layer that was loaded from a zip of the tasks demo. */
export async function loadAsZip({ extension, page, serve, app }) {
  const ui = await dropTasks({ extension, page, serve, app });
  const readLayer = async () => extension.commands.readLayer((await ui.layers())[0].id);
  const before = await readLayer();
  const [download] = await Promise.all([
    ui.devtools.waitForEvent('download'),
    ui.button('Export zip').click(),
  ]);
  const zip = join(app.parent, download.suggestedFilename());
  await download.saveAs(zip);
  await extension.commands.removeLayer(before.id);
  await ui.view.getByText('No layer to edit').waitFor();
  await ui.drop(zip);
  await expect(ui.editor.content).toContainText('add_task');
  return { ...ui, before, readLayer };
}

export const showPane = (panel, name) => panel.getByRole('radio', { name }).check({ force: true });

export function descriptionOf(page, name) {
  return page.evaluate(
    async (name) => (await document.modelContext.getTools()).find((tool) => tool.name === name)?.description,
    name,
  );
}

/** The boxes of the highlight overlay, read from the isolated world since its shadow root is closed. */
export async function overlayBoxes(extension, page) {
  const read = async (tabId) => {
    const func = () => {
      const host = document.querySelector('sightkick-overlay');
      const boxes = host ? chrome.dom.openOrClosedShadowRoot(host).querySelectorAll('sightkick-box') : [];
      return Array.from(boxes, (box) => {
        const { x, y, width, height } = box.getBoundingClientRect();
        return { label: box.dataset.label, x, y, width, height };
      });
    };
    return (await chrome.scripting.executeScript({ target: { tabId }, func }))[0].result;
  };
  return (await extension.serviceWorker()).evaluate(read, await extension.tabId(page));
}

export async function expectAccessibleInBothThemes(panel) {
  for (const colorScheme of ['dark', 'light']) {
    await panel.page().emulateMedia({ colorScheme });
    await expect(panel.locator('html')).toHaveAttribute('data-theme', colorScheme);
    await expectAccessible(panel, colorScheme);
  }
}
