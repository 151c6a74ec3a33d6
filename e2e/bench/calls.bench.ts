import { callTool } from '../support/agent';
import { expect, test } from '../support/test';
import { AT_ONCE, callCases, prepare } from './call-cases';
import { interleave, ratio, report, timed } from './measure';
import { benchLayer, benchPage } from './page';

callCases('native');
callCases('runtime');

test('the first call after a load', async ({ extension, page, serve }) => {
  const origin = await serve({ '/': benchPage(0) });
  await extension.enable(benchLayer(), origin);
  const first = (name) => async () => {
    await page.goto(origin);
    await page.waitForTimeout(200);
    return timed(async () =>
      expect(await callTool(page, name, { text: 'a' })).toEqual({ ok: true, value: 'a' }),
    );
  };
  report(
    'the first call after a load, from Node',
    await interleave({ ours: first('now'), floor: first('floor_now') }),
  );
});

test('real input', async ({ extension, page, serve }) => {
  const contender = await prepare({ extension, page, serve }, AT_ONCE);
  const times = await interleave(
    {
      ours: contender(async (args) => ({
        envelope: await extension.call(page, AT_ONCE.tool, args, { via: 'real' }),
      })),
      Playwright: contender(async (args) => ({ envelope: await AT_ONCE.playwright(page, args) })),
    },
    { rounds: 41 },
  );
  report(
    `real input: ${AT_ONCE.title}`,
    times,
    `${ratio(times.Playwright, times.ours)} faster than Playwright`,
  );
});
