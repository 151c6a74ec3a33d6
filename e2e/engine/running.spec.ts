import { callAcrossLoad } from '../support/agent';
import { expect, listOf, properties, test } from './open';

const Row = { selector: 'li', properties: properties({ text: 'text' }) };
const rows = listOf('Row', 'text');
const click = { click: { query: 'Add' } };
const ADD = `<ul id="list"></ul><button id="add" onclick="title = window.clicks = (window.clicks ?? 0) + 1">Add</button>`;
const addRow = (text) => `list.insertAdjacentHTML('beforeend', '<li>${text}</li>')`;

test('arguments are checked before anything runs', async ({ open, page }) => {
  const call = await open(`${ADD}<input id="out">`, {
    components: { Add: '#add', Out: '#out', Row },
    tools: [
      {
        name: 'act',
        params: [
          { name: 'n', type: 'number', required: true },
          { name: 'b', type: 'boolean' },
          { name: 'e', type: 'enum', values: ['x', 'y'] },
          { name: 's' },
        ],
        steps: [
          click,
          { fill: { query: 'Out', value: '{{n}} {{b}}' } },
          { click: { query: 'Row[text*="{{s}}{{e}}"]', when: '{{e}}' } },
        ],
      },
      { name: 'pick', params: [{ name: 's' }], steps: [click, { click: { query: 'Row[text*="{{s}}"]' } }] },
    ],
  });
  for (const [args, message] of [
    [{}, 'missing required argument "n"'],
    [{ n: null }, 'missing required argument "n"'],
    [{ n: '' }, 'argument "n" must be a number'],
    [{ n: 1, b: 'yes' }, 'argument "b" must be true or false'],
    [{ n: 1, e: 'z' }, 'argument "e" must be one of "x", "y"'],
    [{ n: 1, s: 5 }, 'argument "s" must be a string'],
    [{ n: 1, other: 1 }, 'unknown argument "other" (act takes n, b, e, s)'],
  ]) {
    expect(await call('act', args)).toEqual({ ok: false, message, url: page.url() });
  }
  expect((await call('pick', { s: ' ' })).message).toBe(
    'argument "s" is empty, and *= would match everything',
  );
  expect(await page.evaluate(() => window.clicks)).toBeUndefined();
  expect(await call('act', { n: '3', b: 'true', s: null })).toEqual({ ok: true });
  await expect(page.locator('#out')).toHaveValue('3 true');
});

test('a view that has just been routed to gets time to fill in', async ({ open, page }) => {
  const call = await open(`${ADD}<script>window.fillIn = () => ${addRow('late')}</script>`, {
    components: { Add: '#add', Row },
    tools: [
      { name: 'list', returns: rows },
      { name: 'if_any', guard: { absent: { query: 'Row' } }, steps: [click] },
    ],
  });
  for (const [tool, expected] of [
    ['list', { ok: true, items: [{ text: 'late' }] }],
    ['if_any', { ok: true }],
  ]) {
    await page.evaluate((tool) => {
      window.list.replaceChildren();
      history.pushState(null, '', tool);
      setTimeout(window.fillIn, 600);
    }, tool);
    expect(await call(tool)).toEqual(expected);
  }
});

test('a guard skips the steps, and is tested again when the first step had to wait', async ({
  open,
  page,
}) => {
  const call = await open(ADD.replace('<button', '<button disabled'), {
    components: { Add: '#add', Row },
    tools: [
      { name: 'add', guard: { present: { query: 'Row' } }, steps: [click], returns: rows },
      { name: 'list', returns: rows },
    ],
    journeys: [{ name: 'j', steps: ['add', { tool: 'list', reason: 'see it' }] }],
  });
  await page.evaluate(
    `document.modelContext.addEventListener('toolactivated', () => setTimeout(() => { ${addRow('there')}; add.disabled = false }, 50), { once: true })`,
  );
  const skipped = {
    ok: true,
    skipped: true,
    items: [{ text: 'there' }],
    message: 'guard satisfied; steps skipped (already applied)',
    guidance: [{ tool: 'list', reason: 'see it', when: 'now' }],
  };
  expect(await call('add')).toEqual(skipped);
  expect(await call('add')).toEqual(skipped);
  expect(await page.evaluate(() => window.clicks)).toBeUndefined();
});

test('a read after an action lets the page react', async ({ open }) => {
  const call = await open(
    `<ul id="list"><li>old</li></ul><button id="add" onclick="setTimeout(() => ${addRow('new')}, 10)">Add</button>`,
    {
      components: { Add: '#add', Row },
      tools: [{ name: 'add', steps: [click], returns: rows }],
    },
  );
  expect((await call('add')).items).toEqual([{ text: 'old' }, { text: 'new' }]);
});

test('wait_for tells rendered, attached and gone apart, and sees what no observer does', async ({
  open,
  page,
}) => {
  const wait = (name, body) => ({ name, steps: [{ wait_for: { timeout_ms: 100, ...body } }] });
  const call = await open('<li hidden>a</li><input id="box">', {
    views: [{ name: 'Done', route: '/done' }],
    components: {
      Row,
      Box: { selector: '#box', properties: properties({ value: { from: 'dom.state', path: 'value' } }) },
    },
    tools: [
      wait('shown', { query: 'Row' }),
      wait('attached', { query: 'Row', state: 'attached' }),
      wait('gone', { query: 'Row', state: 'gone' }),
      wait('box_gone', { query: 'Box', state: 'gone' }),
      wait('view', { view: 'Done' }),
      wait('typed', { query: 'Box[value=x]', timeout_ms: 10_000 }),
    ],
  });
  expect((await call('shown')).message).toBe(
    "step 1 (wait_for 'Row'): hidden for 100ms. No earlier step had run.",
  );
  expect([(await call('attached')).ok, (await call('gone')).ok]).toEqual([true, true]);
  expect((await call('box_gone')).message).toContain('still there for 100ms');
  expect((await call('view')).message).toContain('the page was at /, not /done, for 100ms');
  await page.evaluate(() => setTimeout(() => (window.box.value = 'x'), 200));
  expect(await call('typed')).toEqual({ ok: true });
});

test('goto keeps arguments inside the URL, and on enabled origins', async ({ open, page, serve }) => {
  const elsewhere = new URL(await serve({}));
  const go = (name, url) => ({ name, params: [{ name: 'x' }], steps: [{ goto: { url } }] });
  const call = await open('', {
    components: { Row },
    tools: [go('item', '/items/{{x}}?a=1'), go('port', 'http://localhost:{{x}}/')],
  });
  expect((await call('item', { x: '..' })).message).toContain('argument "x" cannot be ".."');
  expect((await call('port', { x: elsewhere.port })).message).toContain(
    `lead to ${elsewhere.origin}, where this layer is not enabled`,
  );
  expect(await callAcrossLoad(page, 'item', { x: '../a?b#c' })).toMatchObject({ pending: true });
  await expect(page).toHaveURL(/\/items\/\.\.%2Fa%3Fb%23c\?a=1$/);
});

test('a run can be stepped through, and its trace names what it did', async ({
  open,
  page,
  extension,
  standalone,
}) => {
  test.skip(standalone, 'only the panel steps through a run');
  await open(`${ADD}<input id="pin" type="password">`, {
    components: { Add: '#add', Pin: '#pin' },
    tools: [
      {
        name: 'twice',
        params: [{ name: 'word' }],
        steps: [click, { fill: { query: 'Pin', value: '{{word}}' } }, click],
      },
    ],
  });
  const tabId = await extension.tabId(page);
  const record = async () => (await extension.commands.listRuns(tabId))[0];
  const pausedAt = (count) =>
    expect
      .poll(async () => (await record())?.trace.map((line) => line.outcome))
      .toEqual([...Array(count).fill('done'), 'paused']);
  const running = extension.call(page, 'twice', { word: 'sesame' }, { runId: 'stepped', stepThrough: true });
  await pausedAt(0);
  expect(await page.evaluate(() => window.clicks)).toBeUndefined();
  expect(await record()).toMatchObject({
    args: { word: '••••••' },
    trace: [{ op: 'click', target: 'Add', matches: 1 }],
  });
  await extension.commands.continueRun(tabId, 'stepped', 'step');
  await pausedAt(1);
  await extension.commands.continueRun(tabId, 'stepped', 'finish');
  expect(await running).toEqual({ ok: true });
  expect(await page.evaluate(() => window.clicks)).toBe(2);
});
