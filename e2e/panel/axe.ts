import { readFileSync } from 'node:fs';
import { fixturePath } from '../support/fixtures';
import { expect } from '../support/test';

const AXE = readFileSync(fixturePath('axe-core/axe.min.js'), 'utf8');

/** Runs axe in one frame alone: around the panel is DevTools, which is not ours to mend. */
export async function expectAccessible(frame, what) {
  if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(AXE);
  const { violations } = await frame.evaluate(() =>
    window.axe.run(document, { resultTypes: ['violations'], preload: false }),
  );
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
  expect.soft(serious, what).toEqual([]);
}
