import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { parse } from 'yaml';
import { compile } from '../../src/compiler/compile';
import { openUi, writeFiles } from '../panel/panel';
import { toolNames } from '../support/agent';
import { ROOT } from '../support/browser';
import { expect } from '../support/test';

/** The real panel, with the Build view's parts named as a user would. */
export async function openBuild(extension, page, size = undefined) {
  const ui = await openUi(extension, page, size);
  const { view, button } = ui;

  async function files() {
    const { layers } = await extension.commands.readLibrary();
    const newest = layers.toSorted((a, b) => b.savedAt - a.savedAt)[0];
    return (await extension.commands.readLayer(newest.id)).source.files;
  }

  /** Presses a button that starts the picker, and waits until the page is ready for the click. */
  async function startPicking(name = 'Pick') {
    await button(name).click();
    await button('Use the Elements selection').waitFor();
  }

  async function startRecording() {
    await button('Record').click();
    await expect(view.getByRole('status')).toHaveText('Recording');
  }

  return {
    ...ui,
    files,
    startPicking,
    startRecording,
    recorded: view.getByRole('list', { name: 'Recorded steps' }).getByRole('listitem'),
    tested: view.getByRole('list', { name: 'Test against the page' }).getByRole('listitem'),
    yaml: view.getByRole('region', { name: 'New YAML' }),

    /** Returns a function that gives, as text, every extension message that has reached the panel since. */
    async overhear() {
      await ui.panel.evaluate(() => {
        window.heard = [];
        chrome.runtime.onMessage.addListener((message) => void window.heard.push(message));
      });
      return () => ui.panel.evaluate(() => JSON.stringify(window.heard));
    },

    async newLayer() {
      await button('New layer for this site').click();
      await button('Record').waitFor();
    },

    async pick(locator, name = undefined) {
      await startPicking(name);
      await locator.click({ force: true });
      await button('Use the Elements selection').waitFor({ state: 'detached' });
      await expect(view.locator('[aria-busy=true]')).toHaveCount(0);
    },

    /** Makes a tool of the last pick, and returns its name. */
    async makeTool() {
      await button(/^Make a \w+ tool$/).click();
      return (await button(/^Open \w+$/).innerText()).replace('Open ', '');
    },

    /** Gives up whatever picking or recording a failed test left going. */
    async abandon() {
      if (await button('Cancel').isVisible()) await button('Cancel').click();
      if (await button('Stop').isVisible()) await button('Stop').click();
      await button(/^(Discard|Record)$/).waitFor();
      if (await button('Record').isVisible()) return;
      await button('Discard').click();
      await ui.panel.getByRole('dialog').getByRole('button', { name: 'Discard' }).click();
    },

    /** Records what `act` does in the page, and stops at the review. */
    async record(act) {
      await startRecording();
      await act();
      await button('Stop').click();
      await button('Keep').waitFor();
    },

    /** Keeps the recording, and returns the YAML of its tools. */
    async keep() {
      const names = await view.getByLabel('Tool name').evaluateAll((all) => all.map(({ value }) => value));
      await button('Keep').click();
      await view.getByRole('heading', { name: /^Kept/ }).waitFor();
      const kept = await files();
      expect(compile(kept, 'app').diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
      const tools = Object.values(kept).flatMap((text) => parse(text).tools ?? []);
      return names.map((name) => tools.find((tool) => tool.name === name));
    },
  };
}

/** Exports the layer from the panel, and has the command line build the folder. */
export async function expectBuilds({ show, button, devtools, files }) {
  await show('Source');
  const [download] = await Promise.all([devtools.waitForEvent('download'), button('Export zip').click()]);
  const exported = unzipSync(readFileSync(await download.path()));
  const folder = join(writeFiles('export', exported), Object.keys(exported)[0].split('/')[0]);
  const ir = JSON.parse(
    execFileSync('node', [join(ROOT, 'dist/cli.js'), 'build', folder], { stdio: 'pipe' }),
  );
  expect(ir.tools).toEqual(compile(await files(), 'app').ir.tools);
}

/** Runs a tool to its final envelope, which a caller in a page that unloads would not get. */
export async function callAcrossLoads(extension, page, tool, args) {
  await expect.poll(() => toolNames(page)).toContain(tool);
  const request = { tabId: await extension.tabId(page), runId: crypto.randomUUID(), tool, args };
  return extension.commands.callTool({ ...request, caller: 'panel', via: 'webmcp' });
}

/** Types as a person does: a click, then one key after another. */
export async function type(locator, text) {
  await locator.click();
  await locator.page().keyboard.press('ControlOrMeta+a');
  await locator.page().keyboard.type(text);
}
