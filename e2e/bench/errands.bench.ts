/** What a whole errand costs an agent, beside the tools that it would use instead. The app's own data judges each. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { startedFixture } from '../apps/support/errands';
import { createSandbox } from '../cli/sandbox';
import { CONTENDERS } from './errands/contenders';
import { ERRANDS } from './errands/scripts';
import { interleave, ratio, report, timed } from './measure';
import { installPeers, tokensIn } from './peers/drivers';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
/** A browser that has just started is still busy with itself. */
const CALM_MS = 1000;

test.beforeAll(installPeers);

for (const errand of ERRANDS) {
  test.extend({ started: startedFixture(errand.app) })(errand.title, async ({ started }) => {
    const costs = {};
    let changes = 0;
    const once = (name, open) => async () => {
      const box = createSandbox();
      const said = [];
      const say = (wrote, read) => (said.push(wrote + read), read);
      try {
        const { perform, close, definitions } = await open({ box, errand, url: started.url, say });
        const n = ++changes;
        await sleep(CALM_MS);
        const ms = await timed(() => perform(n)).finally(close);
        expect(errand.isDone(started, n), name).toBe(true);
        costs[name] = { calls: said.length, tokens: tokensIn(said.join('\n')) };
        if (definitions) costs[name].definitions = tokensIn(JSON.stringify(definitions));
        return ms;
      } finally {
        box.remove();
      }
    };
    const contenders = Object.entries(CONTENDERS).map(([name, open]) => [name, once(name, open)]);
    const times = await interleave(Object.fromEntries(contenders), { rounds: ROUNDS, warmUps: 0 });

    const peers = Object.keys(costs).filter((name) => !/Sightkick|floor/.test(name));
    const fewest = Math.min(...peers.map((name) => costs[name].tokens));
    report(
      errand.title,
      times,
      `${ratio(times.Sightkick, times.floor)} floor`,
      `${(fewest / costs.Sightkick.tokens).toFixed(1)}× fewer tokens than the best peer`,
    );
    console.table(costs, ['calls', 'tokens', 'definitions']);
  });
}
