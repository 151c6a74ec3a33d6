import { basename } from 'node:path';
import { callAcrossLoads, openBuild } from '../../authoring/build';
import { expect, test } from '../../support/test';
import { CHOSEN, startedFixture } from './errands';

export { type } from '../../authoring/build';
export { expect };

export const OK = { ok: true };
export const refusal = (words) => ({ ok: false, message: expect.stringContaining(words) });

const ACTION_LIMIT_MS = 15_000;

/**
 * Declares tasks whose tools are made in the real panel and kept unedited. They run in order in one tab:
 *
 *     const task = tasksOn(app);
 *     task('signs in', 'log_in(username, password)', async ({ page, record, app }) => {
 *       const [signIn] = await record(() => ...);
 *       await signIn('ada', 'correct-horse');
 *     });
 *
 * The second argument is what Build must call the tool and its params. `record(act, result?)` and
 * `pick(locator)` give tools as functions of their params, in order. Like errands, tasks are steps of one test.
 */
export function tasksOn(app) {
  const tasks = [];
  test.extend({ started: startedFixture(app) })(
    basename(app.folder),
    async ({ started, extension, page }) => {
      page.setDefaultTimeout(ACTION_LIMIT_MS);
      await page.goto(started.url);
      const ui = await openBuild(extension, page);
      await ui.newLayer();
      const failures = [];
      for (const { title, signature, run } of tasks.filter(({ title }) => CHOSEN.test(title))) {
        const log = [];
        const callable =
          ({ name, params = [] }) =>
          async (...values) => {
            expect.soft(`${name}(${params.map((param) => param.name).join(', ')})`).toBe(signature);
            const args = Object.fromEntries(params.map((param, at) => [param.name, values[at]]));
            const envelope = await callAcrossLoads(extension, page, name, args);
            log.push(`${name} → ${JSON.stringify(envelope).slice(0, 600)}`);
            return envelope;
          };
        const tools = {
          ui,
          visit: (path) => page.goto(new URL(path, started.url).href),
          async record(act, result = undefined) {
            await ui.record(act);
            if (result) await ui.pick(result, 'Pick a result');
            log.push(...(await ui.tested.allInnerTexts()));
            const kept = await ui.keep();
            log.push(JSON.stringify(kept));
            return kept.map(callable);
          },
          /** `choose` may work the card's options first. */
          async pick(locator, choose = undefined) {
            await ui.pick(locator);
            await choose?.();
            log.push(...(await ui.tested.allInnerTexts()));
            return callable({ name: await ui.makeTool() });
          },
        };
        await test
          .step(title, () => run({ ...tools, page, app: started }))
          .catch(async (error) => {
            failures.push([`✘ ${title}`, ...log, error.message].join('\n'));
            await ui.abandon();
          });
      }
      if (failures.length) throw new Error(`${failures.length} task(s) failed\n\n${failures.join('\n\n')}`);
    },
  );
  return (title, signature, run) => void tasks.push({ title, signature, run });
}
