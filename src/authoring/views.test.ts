import { expect, test } from 'vitest';
import { matchesRoute } from '../ir/route';
import { withoutSecrets } from './page/redact';
import { lookalikesOf, routeFor, viewAt, viewNameFor, withoutQuery } from './views';

test.each([
  ['/', '/', 'Home'],
  ['/app/index.html', '/app/index.html', 'App'],
  ['/orders/', '/orders', 'Orders'],
  ['/orders/4711?tab=2#top', '/orders/:order_id', 'Order'],
  ['/api/v2/users/3f2b8c1e-9d4a-4b7e-8a21-0c5d6e7f8a9b/edit', '/api/v2/users/:user_id/edit', 'EditUser'],
  ['/bookings/QXKZPW', '/bookings/:booking_id', 'Booking'],
  ['/2027/01/hello', '/:id/:id_2/hello', 'Hello'],
  ['/people/ana@example.com', '/people/:person_id', 'Person'],
  ['/caf%C3%A9/a*b', '/café/:cafe_id', 'Cafe'],
  ['/#/', '/', 'Home'],
  ['/#/orders/7?tab=2', '/#/orders/:order_id', 'Order'],
  ['/#!/inbox', '/#!/inbox', 'Inbox'],
])('%s', (path, route, name) => {
  const url = `https://shop.test${path}`;
  expect([routeFor(url), viewNameFor(routeFor(url))]).toEqual([route, name]);
  expect(matchesRoute(route, new URL(url))).toBe(true);
});

test('a segment that spells an argument is a param', () => {
  expect(routeFor('https://shop.test/products/blue-kettle', ['Blue Kettle'])).toBe('/products/:product_id');
});

test('a link is a lookalike if only a param lets the route take it', () => {
  const lookalikes = (...paths) =>
    lookalikesOf(
      'https://shop.test/orders/7',
      paths.map((path) => new URL(path, 'https://shop.test').href),
    );
  expect(lookalikes('/orders/new?x=1', '/orders/8', '/orders', '//other.test/orders/all')).toEqual([
    'https://shop.test/orders/new',
  ]);
  expect(lookalikes('/orders/red', '/orders/green', '/orders/blue', '/orders/pink')).toEqual([]);
});

test('a secret that is also in the address spoils neither the host nor the route', () => {
  const address = 'https://admin.shop.test/admin/users';
  const { url } = withoutSecrets({ url: address }, ['admin']);
  expect(url).toBe('https://admin.shop.test/••••••/users');
  expect(matchesRoute(routeFor(url), new URL(address))).toBe(true);
});

test('what may hold typed values is left out of an address', () => {
  expect(withoutQuery('https://a:b@shop.test/in?password=x#token=y')).toBe('https://shop.test/in');
});

test("a view that ignores the hash does not cover a hash router's screens", () => {
  const views = [{ name: 'Home', route: '/' }];
  expect(viewAt(views, 'https://shop.test/#top')).toBe(views[0]);
  expect(viewAt(views, 'https://shop.test/#/orders')).toBeUndefined();
});
