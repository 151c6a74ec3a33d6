import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { createUser, INTERFACES } from './interfaces';

export { expect };

const ERRAND_LIMIT_MS = 60_000;

/** `ERRANDS` is a pattern that picks errands by title, to work on a few: `ERRANDS='signs in|deletes'`. */
export const CHOSEN = new RegExp(process.env.ERRANDS ?? '');

/** A fixture that serves the app, freshly seeded, for one test. */
export function startedFixture(app) {
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  return async ({}, use) => {
    await test.step('(install)', () => app.install());
    const dataFolder = mkdtempSync(join(tmpdir(), 'sightkick-app-'));
    try {
      const started = await test.step('(start the app)', () => app.start(dataFolder));
      await use(started);
      await started.stop();
    } finally {
      rmSync(dataFolder, { recursive: true, force: true, maxRetries: 10 });
    }
  };
}

/**
 * Declares a real app's errands, which run in order in one browser:
 *
 *     const errand = errandsOn(app);
 *     errand('signs in', async ({ call, app }) => { ... });
 *
 * `app.folder` holds the layer. `app.install()` is cached. `app.start(dataFolder)` serves freshly seeded state
 * from that empty folder, and gives `{url, stop()}` and whatever reads the app's own records; that is an
 * errand's `app`. `call(tool, args)` resolves to the envelope.
 *
 * Errands are steps of one test: after a failed test Playwright starts a new worker, which would lose the
 * browser and its sign-in, and so fail the errands that follow.
 */
export function errandsOn(app) {
  const errands = [];
  const withApp = test.extend({
    started: startedFixture(app),
    sightkick: async ({ started }, use, { project }) => {
      const box = createUser();
      try {
        const open = () => INTERFACES[project.name](box, app.folder, started.url);
        const sightkick = await test.step('(start the browser)', open);
        await use(sightkick);
        await sightkick.close();
      } finally {
        box.remove();
      }
    },
  });

  withApp(basename(app.folder), async ({ started, sightkick }) => {
    const failures = [];
    for (const { title, run } of errands.filter(({ title }) => CHOSEN.test(title))) {
      const calls = [];
      async function call(tool, args = {}) {
        const envelope = await sightkick.call(tool, args);
        calls.push(`${tool} → ${JSON.stringify(envelope).slice(0, 600)}`);
        return envelope;
      }
      await test
        .step(title, () => run({ call, app: started }), { timeout: ERRAND_LIMIT_MS })
        .catch((error) => failures.push([`✘ ${title}`, ...calls, error.message].join('\n')));
    }
    if (failures.length) throw new Error(`${failures.length} errand(s) failed\n\n${failures.join('\n\n')}`);
  });

  return (title, run) => void errands.push({ title, run });
}
