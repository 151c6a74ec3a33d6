import { parse } from 'yaml';
import { compile } from '../../src/compiler/compile';
import { openUi } from '../panel/panel';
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
    yaml: view.getByRole('region', { name: 'New YAML' }),

    async newLayer() {
      await button('New layer for this site').click();
      await button('Record').waitFor();
    },

    async pick(locator, name = undefined) {
      await startPicking(name);
      await locator.click({ force: true });
      await button('Use the Elements selection').waitFor({ state: 'detached' });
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
      if (process.env.SHOW) console.log(Object.values(kept).join('\n'));
      expect(compile(kept, 'app').diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
      const tools = Object.values(kept).flatMap((text) => parse(text).tools ?? []);
      return names.map((name) => tools.find((tool) => tool.name === name));
    },
  };
}

/** Types as a person does: a click, then one key after another. */
export async function type(locator, text) {
  await locator.click();
  await locator.page().keyboard.press('ControlOrMeta+a');
  await locator.page().keyboard.type(text);
}
