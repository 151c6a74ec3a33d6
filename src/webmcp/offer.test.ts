import { expect, test } from 'vitest';
import { offerAt } from './offer';

const reader = (name, route) => ({
  name,
  steps: [{ op: 'waitFor' }],
  ensureView: route && { view: 'Cart', route },
});
const actor = (name, route) => ({ ...reader(name, route), steps: [{ op: 'click' }] });
const layer = (id, ...tools) => ({ id, ir: { name: `The ${id}`, views: [], tools } });

function offer(site, path = '/') {
  const { offered, absent } = offerAt(site, new URL(path, 'https://shop.test'));
  return {
    offered: [...offered].map(([name, { layerId }]) => `${layerId}/${name}`),
    absent: absent.map(({ layerId, tool, reason, detail }) => `${layerId}/${tool.name} ${reason}: ${detail}`),
  };
}

test("a tool is offered on its view's route, and one with no view everywhere", () => {
  const site = { layers: [layer('a', reader('help'), actor('pay', '/cart/*'), reader('total', '/cart/*'))] };
  expect(offer(site, '/cart/7?step=2')).toEqual({ offered: ['a/help', 'a/pay', 'a/total'], absent: [] });
  expect(offer(site, '/shop')).toEqual({
    offered: ['a/help'],
    absent: [
      'a/pay route: It belongs to the view Cart (/cart/*).',
      'a/total route: It belongs to the view Cart (/cart/*).',
    ],
  });
});

test('a param does not stand for a word that has a view of its own', () => {
  const { id, ir } = layer('a', reader('get', '/items/:id'), reader('any', '/items/*'));
  const views = ['/items/:id', '/items/:slug', '/items/new', '/items/:id?tab=*'].map((route) => ({ route }));
  const site = { layers: [{ id, ir: { ...ir, views } }] };
  expect(offer(site, '/items/7?tab=2').offered).toEqual(['a/get', 'a/any']);
  expect(offer(site, '/items/new').offered).toEqual(['a/any']);
});

test('an entry holds its own layer and tool', () => {
  const tool = reader('help');
  const { id, ir } = layer('a', tool);
  const { offered } = offerAt({ layers: [layer('z'), { id, ir }] }, new URL('https://shop.test'));
  expect(offered.get('help')).toEqual({ layerId: 'a', ir, tool });
});

test('the earlier layer keeps a shared name, but only where its tool is offered', () => {
  const site = { layers: [layer('a', reader('find', '/cart')), layer('b', reader('find'))] };
  expect(offer(site, '/cart')).toEqual({
    offered: ['a/find'],
    absent: ['b/find clash: The layer "The a" has a tool with this name.'],
  });
  expect(offer(site, '/shop').offered).toEqual(['b/find']);
});

test('a read-only site holds back what acts, and says so even off its view', () => {
  const layers = [layer('a', reader('total'), actor('pay', '/cart'))];
  expect(offer({ layers, readOnly: true })).toEqual({
    offered: ['a/total'],
    absent: ['a/pay read-only: This site is limited to read-only tools.'],
  });
});

test('a pause holds back everything, before any other reason', () => {
  const layers = [layer('a', reader('total'), actor('pay', '/cart'))];
  expect(offer({ layers, readOnly: true, paused: true })).toEqual({
    offered: [],
    absent: ['a/total paused: Sightkick is paused.', 'a/pay paused: Sightkick is paused.'],
  });
});

test('a read-only site goes by the effect that a tool declares', () => {
  const tools = [
    { ...actor('search'), effect: 'read' },
    { ...reader('poke'), effect: 'write' },
  ];
  expect(offer({ layers: [layer('a', ...tools)], readOnly: true }).offered).toEqual(['a/search']);
});
