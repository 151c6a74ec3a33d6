import { expect, test } from 'vitest';
import { guidanceGraph, journeysOf } from './graph';
import { draw } from './layout';

const irOf = (links, views = {}) => ({
  tools: Object.entries(links).map(([name, next]) => ({
    name,
    ensureView: Object.hasOwn(views, name) ? { view: views[name], route: views[name] } : undefined,
    guidance: next.map((tool) => ({ tool })),
  })),
});
const paths = (ir) => journeysOf(ir, undefined).map(({ steps }) => steps.map(({ tool }) => tool).join(' '));

test('the graph leaves out unlinked tools, and links to tools that do not exist', () => {
  const { nodes, links } = guidanceGraph(irOf({ a: ['b', 'gone'], b: [], alone: [] }));
  expect(nodes.map(({ name }) => name)).toEqual(['a', 'b']);
  expect(links).toEqual([{ from: 'a', to: 'b' }]);
});

test('the journeys of an IR are traced from its guidance, cycles included', () => {
  expect(paths(irOf({ a: ['c'], b: ['c'], c: ['d'], d: ['c'] }))).toEqual(['a c d', 'b c d']);
  expect(paths(irOf({ a: ['b'], b: ['a'] }))).toEqual(['a b']);
});

test('a round trip starts on the front page, though it is listed later and another journey has a start', () => {
  const links = { help: ['faq'], faq: [], confirm: ['search'], book: ['confirm'], search: ['book'] };
  const views = { confirm: '/bookings/:id', book: '/checkout', search: '/' };
  expect(paths(irOf(links, views))).toEqual(['search book confirm', 'help faq']);
});

test('a circle that another leads into starts no journey', () => {
  expect(paths(irOf({ c: ['d'], d: ['c'], a: ['b'], b: ['a', 'c'] }))).toEqual(['a b c d']);
});

test.each(['LR', 'TB'])('drawn %s, each view holds its own tools and no others', (direction) => {
  const views = { a: 'One', b: 'Two', constructor: 'Two', d: 'One' };
  const ir = irOf(
    { a: ['b', 'free'], b: ['constructor'], constructor: ['d', 'b'], d: ['a'], free: ['d'] },
    views,
  );
  const { nodes, groups } = draw(guidanceGraph(ir), direction);
  const overlap = (a, b) =>
    a.left < b.left + b.width &&
    b.left < a.left + a.width &&
    a.top < b.top + b.height &&
    b.top < a.top + a.height;
  for (const { name, box } of nodes) {
    const around = groups.filter((group) => overlap(group.box, box)).map(({ view }) => view);
    expect(around).toEqual(name === 'free' ? [] : [views[name]]);
  }
  expect(overlap(groups[0].box, groups[1].box)).toBe(false);
});
