import { expect, test } from 'vitest';
import { currentTab } from './tabs';

test("the current tab is the front-most one on the layer's origins, else the front-most", () => {
  const tabs = [
    { id: 1, url: 'http://app.test/old', active: false, lastAccessed: 1 },
    { id: 2, url: 'http://app.test/new', active: false, lastAccessed: 2 },
    { id: 3, active: true, lastAccessed: 3 },
    { id: 4, url: 'http://app.test:81/', active: false, lastAccessed: 4 },
  ];
  expect(currentTab(tabs, ['http://app.test']).id).toBe(2);
  expect(currentTab(tabs, []).id).toBe(3);
  expect(currentTab([], [])).toBeUndefined();
});
