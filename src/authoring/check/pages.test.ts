import { expect, it } from 'vitest';
import { targetsAt } from './pages';

const VIEWS = [{ name: 'Order', route: '/orders/:id' }];
const click = { op: 'click' };

/** Of a query after these steps, in a tool that starts on /cart: its arrival, or nothing if it is left out. */
function arrivals(path, earlier, components) {
  const tool = { ensureView: { route: '/cart' } };
  return targetsAt(new URL(path, 'https://shop.test'), tool, [{ earlier, components }], VIEWS).map(
    ({ arrival }) => arrival,
  );
}

it.each([
  ['/orders/7', [click, { op: 'waitFor', route: '/orders/:id' }, click], [2]],
  ['/orders/7', [{ op: 'goto', url: '/orders/{{id}}' }], [1]],
  ['/orders/7', [{ op: 'goto', url: 'https://other.test/orders/7' }], []],
  ['/orders/7', [click], []],
  ['/search', [{ op: 'goto', url: '/search?q={{q}}' }], []],
  ['/search?q=tea', [{ op: 'goto', url: '/search?q={{q}}' }], [1]],
  ['/?do=edit&id=7', [{ op: 'goto', url: '/?do=edit&id={{id}}' }], [1]],
  ['/?do=admin', [{ op: 'goto', url: '/?do=edit' }], []],
  ['/cart', [click, { op: 'waitFor', route: '/cart' }], [undefined]],
])('on %s, after %j', (path, earlier, expected) => {
  expect(arrivals(path, earlier)).toEqual(expected);
});

it('a component of this view shows that a click leads here', () => {
  expect(arrivals('/orders/7', [click], [{ view: 'Order' }])).toEqual([1]);
});
