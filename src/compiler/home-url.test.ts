import { expect, test } from 'vitest';
import { homeUrl } from './home-url';

test('the home view comes first, then any view with a web address', () => {
  const views = [
    { route: '/none' },
    { route: '/script', url: 'javascript:alert(1)' },
    { route: '/cart', url: 'http://localhost/cart' },
  ];
  expect(homeUrl({ views: [...views, { route: '/', url: 'http://localhost/' }] })).toBe('http://localhost/');
  expect(homeUrl({ views })).toBe('http://localhost/cart');
  expect(homeUrl({ views: views.slice(0, 2) })).toBeUndefined();
});
