/** What a real app's page load pays for being enabled, and so for having its work tracked. */
import { startedFixture } from '../apps/support/errands';
import { layerFromFolder } from '../support/layer';
import { expect, test } from '../support/test';
import { ERRANDS } from './errands/scripts';
import { loadCost } from './load-cost';
import { interleave, report } from './measure';

for (const { title, app, calls, home } of ERRANDS) {
  const [name] = title.split(':');
  test.extend({ started: startedFixture(app) })(name, async ({ extension, page, started }) => {
    await extension.enable(layerFromFolder(app.folder), new URL(started.url).origin);
    await page.goto(started.url);
    const [signIn] = calls(0);
    expect(await extension.call(page, ...signIn)).toMatchObject({ ok: true });
    const load = (isPaused) => async () => {
      await extension.commands.setPaused(isPaused);
      return loadCost(page, home);
    };
    const times = await interleave({ enabled: load(false), paused: load(true) }, { rounds: 15 });
    const ours = times.enabled.median - times.paused.median;
    const share = ((100 * ours) / times.paused.median).toFixed(1);
    report(`main thread in a load of ${name}, signed in`, times, `ours ${ours.toFixed(1)} ms, ${share}%`);
  });
}
