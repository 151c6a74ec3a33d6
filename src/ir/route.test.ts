import fc from 'fast-check';
import { expect, test } from 'vitest';
import { activeView, literalPath, matchesRoute, routeProblem } from './route';

const at = (url) => new URL(`https://app.example${url}`);

test.for([
  ['/', ['/', '/?a#b'], ['/a']],
  ['a/b/', ['/a/b', '/a/b//'], ['/a', '/A/b', '/a/b/c']],
  ['/a.b+(c)', ['/a.b+(c)'], ['/axb+(c)']],
  ['/u/:id', ['/u/1'], ['/u', '/u//', '/u/1/2', '/u/1%2F2']],
  ['/*-settings', ['/-settings', '/my-settings'], ['/a/b-settings']],
  ['/ab*ba', ['/abba'], ['/aba']],
  ['/**', ['/', '/a/b'], []],
  ['/a/**/z', ['/a/z', '/a/b/c/z'], ['/a/b']],
  ['/@:handle', ['/@:handle'], ['/@someone']],
  ['/café', ['/caf%C3%A9', '/cafe%CC%81'], ['/caf%E9']],
  ['/p?b=x+y&a=:a', ['/p?a&b=x%20y&c=1'], ['/p?b=x+y', '/p?a&b=z&b=x+y']],
  ['/p?q=a*%2A', ['/p?q=a/b*'], ['/p?q=ab']],
  ['/#/u/:id?tab=*', ['/#/u/1?tab='], ['/#/u/1', '/u/1?tab=']],
])('%s', ([route, yes, no]) => {
  expect([...yes, ...no].filter((url) => matchesRoute(route, at(url)))).toEqual(yes);
});

test.for(['/p?', '/p?a', '/p?a=', '/p?=1', '/p?a=:', '/p?a=1&a=2', '/p?a=%zz', '/p?a=1#b'])(
  '%s is invalid',
  (route) => {
    expect(routeProblem(route)).toBeTruthy();
    expect(matchesRoute(route, at('/p?a=1#b'))).toBe(false);
  },
);

test('the highest score is active, and the first on a tie', () => {
  const views = ['/**', '/docs/**', '/:a/:b', '/:c/:d', '/', '/docs/x?v=1'].map((route) => ({ route }));
  const active = ['/', '/docs', '/docs/x', '/docs/x?v=1', '/a/b/c'].map(
    (url) => activeView(views, at(url)).route,
  );
  expect(active).toEqual(['/', '/docs/**', '/:a/:b', '/docs/x?v=1', '/**']);
});

test('a literal path stays on its origin', () => {
  const routes = ['cart', '/#/cart', '//other.example', '/\\other.example', '/u/:id', '/p?a=*'];
  expect(routes.map(literalPath)).toEqual([
    '/cart',
    '/#/cart',
    '/other.example',
    '/other.example',
    undefined,
    undefined,
  ]);
});

test('matching agrees with the regular expression that a route stands for', () => {
  const SOURCES = { a: '/a', b: '/b', '*': '/[^/]+', ':x': '/[^/]+', '**': '(/[^/]+)*', 'a*b': '/a[^/]*b' };
  const segments = (...words) => fc.array(fc.constantFrom(...words), { maxLength: 5 });
  fc.assert(
    fc.property(segments(...Object.keys(SOURCES)), segments('a', 'b', 'ab', 'axb'), (route, path) => {
      const expected = new RegExp(`^${route.map((segment) => SOURCES[segment]).join('')}$`).test(
        path.map((one) => `/${one}`).join(''),
      );
      expect(matchesRoute(`/${route.join('/')}`, at(`/${path.join('/')}`))).toBe(expected);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
