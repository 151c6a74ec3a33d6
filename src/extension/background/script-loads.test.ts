import { afterEach, expect, test, vi } from 'vitest';
import { pendingScript, watchScripts } from './script-loads';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('an imported module is given longer to ask for the next than a script with an element', () => {
  vi.useFakeTimers();
  const fire = {};
  const events = ['onBeforeRequest', 'onCompleted', 'onErrorOccurred'].map((name) => [
    name,
    { addListener: (listener) => (fire[name] = listener) },
  ]);
  vi.stubGlobal('chrome', { webRequest: Object.fromEntries(events) });
  const url = 'https://app.test/route.js';
  watchScripts(1, 'https://app.test');
  fire.onBeforeRequest({ requestId: '1', url, frameId: 0 });
  vi.advanceTimersByTime(1000);
  expect(pendingScript(1, [url])).toBe(url);

  fire.onCompleted({ requestId: '1' });
  vi.advanceTimersByTime(100);
  expect([pendingScript(1, [url]), pendingScript(1, [])]).toEqual([undefined, url]);
  vi.advanceTimersByTime(200);
  expect(pendingScript(1, [])).toBeUndefined();
});
