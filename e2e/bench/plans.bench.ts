import tasks from '../../examples/tasks/server.js';
import { expect, test } from '../cli/test';
import { interleave, report, timed } from './measure';

const SIZES = [1, 5, 50];

/** Three calls. Its count of the tasks holds only with clean storage. */
const PLAN = JSON.stringify({
  steps: [
    { tool: 'add_task', params: { title: '{{unique}}' } },
    { tool: 'complete_task', params: { title: '{{unique}}' } },
    { tool: 'list_tasks', expect: { list: { length: 4 } } },
  ],
});

test('sightkick test', async ({ box, serve }) => {
  test.setTimeout(600_000);
  const folder = box.copyExample('tasks', await serve(tasks));
  const suite = (size) => {
    for (let at = 0; at < size; at++) box.write(`tasks/.sightkick/plans/${size}/${at}.plan.json`, PLAN);
    return () =>
      timed(async () =>
        expect((await box.sightkick('test', folder, String(size))).stdout).toContain(`✓ ${size} passed`),
      );
  };
  const times = await interleave(Object.fromEntries(SIZES.map((size) => [`${size} plan(s)`, suite(size)])), {
    rounds: 3,
    warmUps: 0,
  });
  const [, small, large] = Object.values(times).map(({ median }) => median);
  report(
    'sightkick test',
    times,
    `each further plan ${Math.round((large - small) / (SIZES[2] - SIZES[1]))} ms`,
  );
});
