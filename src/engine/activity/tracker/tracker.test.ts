import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Ledger } from './ledger';
import { trackRequests } from './requests';
import { trackTimers } from './timers';

let [page, ledger, elements] = [];
const pending = () => ledger.report().pending.map(({ label }) => label);
const pass = (ms) => vi.advanceTimersByTimeAsync(ms);

/** A window whose server answers `/STATUS/…` after 100 ms. */
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] });
  vi.stubGlobal('location', new URL('http://app.test/'));
  elements = [];
  class Answer extends Response {}
  page = {
    ...{
      setTimeout: (...args) => Number(setTimeout(...args)),
      clearTimeout,
      setInterval,
      Request,
      Response: Answer,
    },
    ReadableStreamDefaultReader: class {},
    XMLHttpRequest: class {},
    document: { baseURI: location.href, getElementsByTagName: () => elements },
    fetch: (url) =>
      new Promise((resolve) =>
        setTimeout(resolve, 100, new Answer('{}', { status: Number(url.slice(1, 4)) })),
      ),
  };
  ledger = new Ledger({
    now: () => performance.now(),
    onWorkEnded() {},
  });
  trackTimers(page, ledger);
  trackRequests(page, ledger);
  ledger.beginTurn();
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('work is followed from a debounce, through a request, to the timer that draws', async () => {
  ledger.enterInput({ isTrusted: true }, true);
  page.setTimeout(() => page.fetch('/200/items?key=secret').then(() => page.setTimeout(() => {}, 20)), 300);
  expect(ledger.report().pending).toMatchObject([{ label: 'a timer of 300 ms', isDebounce: true, turn: 1 }]);
  await pass(300);
  expect(pending()).toEqual(['GET /200/items']);
  await pass(100);
  expect(ledger.report().pending).toMatchObject([{ label: 'a timer of 20 ms', isDebounce: undefined }]);
  await pass(20);
  expect(ledger.report()).toMatchObject({ pending: [], answeredTurn: 1 });
});

test('a cleared timer and a long one are not work', () => {
  page.clearTimeout(page.setTimeout(() => {}, 100));
  page.setTimeout(() => {}, 4000);
  expect(pending()).toEqual([]);
});

const sleep = (ms) => new Promise((resolve) => page.setTimeout(resolve, ms));

test.for([
  ['an interval', () => page.setInterval(() => page.fetch('/200/poll'), 50)],
  [
    'a timer that renews itself',
    function tick() {
      page.setTimeout(tick, 100);
    },
  ],
  [
    'a loop of yields',
    function tick() {
      page.setTimeout(() => tick(), 10);
    },
  ],
  [
    'a poll',
    async () => {
      for (let round = 0; ; round++) await page.fetch(`/200/poll?${round}`).then(() => sleep(400));
    },
  ],
  [
    'a long poll',
    function poll() {
      page.fetch('/200/events').then(poll);
    },
  ],
])('%s is background', async ([, start]) => {
  start();
  await pass(1500);
  for (let looks = 20; looks--; await pass(35)) expect(pending()).toEqual([]);
});

test('a scheduler that yields after each of several requests is work to the end', async () => {
  const load = async () => {
    for (let part = 0; part < 15; part++) await page.fetch(`/200/part${part}`).then(() => sleep(10));
  };
  void load();
  await pass(14 * 110 + 50);
  expect(pending()).toEqual(['GET /200/part14']);
});

test('a loop is work for as long as it adds elements', async () => {
  (function draw() {
    if (elements.length < 30) elements.push('row');
    page.setTimeout(draw, 10);
  })();
  await pass(285);
  expect(pending()).toHaveLength(1);
  await pass(100);
  expect(pending()).toEqual([]);
});

test('a failure is kept with its status, and a retry is work', async () => {
  void page.fetch('/503/save', { method: 'POST' }).then(() => page.fetch('/503/save', { method: 'POST' }));
  await pass(150);
  expect(ledger.exchanges()).toMatchObject([
    { label: 'POST /503/save', failure: 503, isWrite: true, turn: 1 },
  ]);
  expect(pending()).toEqual(['POST /503/save']);
});

test('a beacon is not work, and its failure is not kept', async () => {
  void page.fetch('/500/hit', { mode: 'no-cors' });
  expect(pending()).toEqual([]);
  await pass(100);
  expect(ledger.exchanges()).toEqual([]);
});

test("a poll's cause does not reach the next task", async () => {
  page.setInterval(() => {}, 50);
  await pass(50);
  page.setTimeout(() => {}, 20);
  expect(pending()).toEqual(['a timer of 20 ms']);
});
