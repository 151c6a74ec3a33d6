import { existsSync } from 'node:fs';
import { createHandler } from '../../examples/flights/server.js';
import tasks from '../../examples/tasks/server.js';
import { expect, expectNothingLeft, freePort, test } from '../cli/test';
import { clubFiles, createClub, PASSWORD, SIGN_IN } from './club';
import { changedFlights } from './flights';

function writeClub(box, origin, plans) {
  for (const [path, text] of Object.entries(clubFiles(origin, plans))) box.write(`club/${path}`, text);
}

const withPassword = (box, ...args) =>
  box.start('sightkick', ['test', 'club', '--param-env', 'password=WORD', ...args], {
    env: { WORD: PASSWORD },
  }).done;

const traces = (expected) => ({ steps: [{ tool: 'traces', expect: { list: expected } }] });

for (const [name, site, count] of [
  ['tasks', tasks, 2],
  ['flights', createHandler(), 3],
]) {
  test(`the plans of the ${name} example pass, and call every tool`, async ({ box, serve }) => {
    const folder = box.copyExample(name, await serve(site));
    const { code, stdout, stderr } = await box.start('sightkick', ['test'], { cwd: folder }).done;
    expect(stdout, stderr).toContain(`✓ ${count} passed in`);
    expect(stdout).not.toContain('No plan calls');
    expect(code).toBe(0);
    await expectNothingLeft(box);
  });
}

test('a change to the markup fails a plan by naming the component, and the suggested repair passes it', async ({
  box,
  serve,
}) => {
  box.copyExample('flights', await serve(changedFlights('class="stops"', 'class="stop-count"')));
  const failed = await box.sightkick('test', 'flights', 'search', '--junit', 'out/junit.xml');
  expect(failed.code).toBe(1);
  expect(failed.stdout).toMatch(/plan +flights\/.sightkick\/plans\/search.plan.json:8:/);
  expect(failed.stdout).toMatch(
    /expected +list has an item {"stops":"Nonstop"}\n +got +\d+ items: {"stops":""}/,
  );
  expect(failed.stdout).toMatch(
    /component +Stops \(\.stops\) matches nothing, flights\/.sightmap\/results.yaml:/,
  );
  expect(box.read('out/junit.xml')).toMatch(/<testsuite name="flights" tests="1" failures="1" errors="0"/);
  expect(box.read('flights/test-results/sightkick/search.png').slice(1, 4)).toBe('PNG');
  expect(box.read('flights/test-results/sightkick/search.snapshot.txt')).toContain('view Results');

  const [, repair] = /try +(selector: .*)/.exec(failed.stdout);
  const corpus = 'flights/.sightmap/results.yaml';
  box.write(corpus, box.read(corpus).replace('selector: .stops', repair));
  expect(await box.sightkick('test', 'flights', 'search')).toMatchObject({ code: 0 });
  expect(existsSync(box.path('flights/test-results/sightkick/search.png'))).toBe(false);
});

test("a failure names the tool's step that found nothing @slow", async ({ box, serve }) => {
  box.copyExample('flights', await serve(changedFlights('name="to"', 'name="destination"')));
  const { stdout } = await box.sightkick('test', 'flights', 'book', '--timeout-ms', '1500');
  expect(stdout).toMatch(/failed at +step 2 \(fill 'Destination'\), flights\/.sightkick\/search.yaml:\d+/);
  expect(stdout).toMatch(/component +Destination .*\n +try +selector: .*name="destination"/);
  expect(stdout).not.toContain('sort_flights');
});

test('a faulty plan is an error with its position, and no browser starts', async ({ box }) => {
  const plans = {
    cut: '{\n  "steps": [',
    empty: { steps: [] },
    misspelt: traces({ lenght: 1 }),
    'sign-in': SIGN_IN,
  };
  writeClub(box, 'http://localhost:1', plans);
  box.write('club/plans/terraform.plan.json', '{ "format_version": "1.2" }');
  const results = await Promise.all([
    box.sightkick('build', 'club'),
    box.sightkick('test', 'club', '--junit', 'junit.xml'),
  ]);
  for (const { code, stdout, stderr } of results) {
    expect([code, stdout]).toEqual([1, '']);
    expect(
      stderr.match(/error\[.*?\]|[\w.]+json:\d+:\d+/g).filter((one) => !one.includes('terraform')),
    ).toEqual([
      ...['error[plan.syntax]', 'cut.plan.json:2:13', 'error[plan.steps]', 'empty.plan.json:2:4'],
      ...['error[plan.expect]', 'misspelt.plan.json:7:12'],
    ]);
  }
  expect(box.read('junit.xml')).toContain('tests="3" failures="0" errors="3"');
  expect(await box.sightkick('build', 'club', '--no-plans')).toMatchObject({ code: 0 });
  expect(await box.sightkick('test', 'club', 'sign-in')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('needs "password". Give it with --param-env'),
  });
  expect(box.records()).toEqual([]);
});

test('with no plan, or no app being served, nothing passes @slow', async ({ box }) => {
  const origin = `http://localhost:${await freePort()}`;
  writeClub(box, origin, {});
  expect(await box.sightkick('test', 'club')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no plan to run'),
  });
  const refused = { steps: [{ tool: 'greeting', expect: { ok: false } }] };
  writeClub(box, origin, { a: refused, b: refused });
  const { code, stdout } = await box.sightkick('test', 'club');
  expect(stdout).toMatch(/Is the app being served there.*0 passed, 2 did not finish/s);
  expect(code).toBe(1);
  await expectNothingLeft(box);
});

test('each plan has clean storage of every kind, unless there is a profile @slow', async ({ box, serve }) => {
  const kept = ['cookie', 'local', 'late', 'database', 'cache', 'worker', 'file', 'http', 'partitioned'];
  writeClub(box, await serve(createClub()), {
    clean: traces({ length: 1 }),
    used: traces({ contains: kept.map((kind) => ({ kind })) }),
  });
  expect((await box.sightkick('test', 'club', 'clean', '--repeat', '4')).stdout).toContain('✓ 4 passed');
  expect((await box.sightkick('test', 'club', '--profile', 'profile')).stdout).toContain('✓ 2 passed');
});

test("the folder's own browser keeps its storage, and works beside a broken plan @slow", async ({
  box,
  serve,
}) => {
  const folder = box.copyExample('tasks', await serve(tasks));
  box.write('tasks/.sightkick/plans/broken.plan.json', '{');
  await box.sightkick('browser', folder);
  await box.call(folder, 'add_task', { title: 'Mine' });
  expect(await box.sightkick('test', folder, 'add-once', '--repeat', '2')).toMatchObject({ code: 0 });
  const { items } = await box.call(folder, 'list_tasks');
  expect(items.slice(3).map(({ title }) => title)).toEqual(['Mine']);
  await box.sightkick('stop', folder);
});

test('a secret that the page shows back is in no output and no file @slow', async ({ box, serve }) => {
  const greeted = { before: 'sign-in', steps: [{ tool: 'greeting', expect: { value: 'Hello <ada>' } }] };
  writeClub(box, await serve(createClub()), { 'sign-in': SIGN_IN, greeted });
  const { code, stdout, stderr } = await withPassword(box, '--junit', 'junit.xml', '--json');
  expect(JSON.parse(stdout)).toMatchObject({
    ok: false,
    plans: [{ state: 'failed', failure: { got: '"ada said ••••••"' } }, { state: 'passed' }],
    uncalled: ['traces'],
  });
  expect(code).toBe(1);
  expect(box.read('junit.xml')).toContain('Hello &#60;ada&#62;');
  expect(box.read('club/test-results/sightkick/greeted.snapshot.txt')).toContain('ada said ••••••');
  expect(stdout + stderr).not.toContain('c0rrect');
  expect(box.filesHolding('c0rrect')).toEqual([]);
});

test('--repeat names a flaky tool @slow', async ({ box, serve }) => {
  const [check] = traces({ first: { kind: 'odd' } }).steps;
  writeClub(box, await serve(createClub()), { turn: { steps: [{ open: '/turn' }, check] } });
  const { code, stdout } = await box.sightkick('test', 'club', '--repeat', '4');
  expect(stdout).toContain('Flaky: traces failed in 2 of 4 runs of turn');
  expect(code).toBe(1);
});

test('an interrupted run does not pass, and leaves nothing behind @slow', async ({ box, serve }) => {
  box.copyExample('tasks', await serve(tasks));
  const { child, output, done } = box.start('sightkick', [
    'test',
    'tasks',
    '--repeat',
    '500',
    '--junit',
    'junit.xml',
  ]);
  await expect.poll(() => output.stdout, { timeout: 45_000 }).toContain('✓ add_task');
  child.kill('SIGINT');
  expect(await done).toMatchObject({ code: 1, stdout: expect.stringContaining('did not finish') });
  expect(box.read('junit.xml')).toContain('the run was interrupted');
  await expectNothingLeft(box);
});
