import { stringify } from 'yaml';
import { TYPING_PAUSE_MS } from '../../src/panel/source/typing-pause';
import { expect, openSourceView, test } from '../source/support';
import { layerFromFiles } from '../support/layer';
import { report, summarize } from './measure';

const [WARM_UPS, ROUNDS] = [3, 21];

function layerWith(toolCount) {
  const ids = Array.from({ length: toolCount }, (_, i) => i);
  const components = ids.map((i) => ({
    name: `Form${i}`,
    selector: `#form-${i}`,
    properties: [{ name: 'state', extract: { from: 'dom.attr', path: 'data-state' } }],
    children: [
      { name: `Field${i}`, selector: 'input' },
      { name: `Save${i}`, selector: 'button' },
    ],
  }));
  const tools = ids.map((i) => ({
    name: `tool_${i}`,
    description: `Save form ${i}.`,
    params: [{ name: 'text', required: true, description: 'What to type.' }],
    steps: [
      { fill: { query: `Field${i}`, value: '{{text}}' } },
      { click: { query: `Save${i}` } },
      { wait_for: { query: `Form${i}[state="saved"]` } },
    ],
  }));
  return layerFromFiles({
    '.sightmap/app.yaml': stringify({ version: 1, components }),
    '.sightkick/tools.yaml': stringify({ version: 1, name: 'large', tools }),
  });
}

for (const toolCount of [300, 3000]) {
  test(`from an edit to the changed tool being registered, among ${toolCount}`, async ({
    extension,
    page,
    serve,
  }) => {
    const origin = await serve({ '/': '<form id="form-0"><input><button>Save</button></form>' });
    await extension.enable(layerWith(toolCount), origin);
    await page.goto(origin);
    const { panel, editor } = await openSourceView(extension, page);
    await editor.putCursorAfter('Save form 0.');
    await panel.evaluate(() =>
      addEventListener('keydown', () => (window.typedAt = performance.timeOrigin + performance.now()), true),
    );
    await page.evaluate(async () => {
      while (!(await document.modelContext.getTools()).length) await new Promise(requestAnimationFrame);
      document.modelContext.addEventListener('toolchange', () => {
        window.changedAt = performance.timeOrigin + performance.now();
      });
    });

    const samples = [];
    for (let round = 1; round <= WARM_UPS + ROUNDS; round++) {
      await editor.keyboard.press('x');
      // Waits inside the panel, so that nothing polls while the clock runs.
      const typedAt = await panel.evaluate(async () => {
        const status = document.querySelector('.source-status');
        while (status.textContent !== 'Saved') {
          await new Promise((resolve) =>
            new MutationObserver(resolve).observe(status, {
              subtree: true,
              characterData: true,
              childList: true,
            }),
          );
        }
        return window.typedAt;
      });
      const [description, changedAt] = await page.evaluate(async () => [
        (await document.modelContext.getTools()).find(({ name }) => name === 'tool_0').description,
        window.changedAt,
      ]);
      expect(description).toBe(`Save form 0.${'x'.repeat(round)}`);
      if (round > WARM_UPS) samples.push(changedAt - typedAt - TYPING_PAUSE_MS);
    }
    const target = toolCount === 300 ? ['target: under 100 ms'] : [];
    report(
      `Edit to registered, ${toolCount} tools in one file`,
      { 'after the typing pause': summarize(samples) },
      ...target,
    );
  });
}
