import axe from 'axe-core';
import { expect } from '../support/test';

/** Runs axe in one frame alone: around the panel is DevTools, which is not ours to mend. */
export async function expectAccessible(frame, what) {
  if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(axe.source);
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
