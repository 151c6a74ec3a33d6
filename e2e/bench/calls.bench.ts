import { test } from '../support/test';
import { AT_ONCE, callCases, prepare } from './call-cases';
import { interleave, ratio, report } from './measure';

callCases('native');
callCases('runtime');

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
