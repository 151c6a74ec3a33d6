import { expect, test } from 'vitest';
import { fileNameOf, nameInHeader, ownerOf } from './owner';

const url = 'https://app.test/export';
const watchOf = (asks, rest = {}) => ({
  asks: asks.map((ask) => ({ url, at: 10, ...ask })),
  contested: {},
  ...rest,
});

test.for([
  ['nobody asked for it', watchOf([{ url: 'https://app.test/other' }]), 'other'],
  ["the run's tab asked", watchOf([{}]), 'run'],
  ['the tab asked before a person used it', watchOf([{}], { sharedAt: 20 }), 'run'],
  ['the tab asked after a person used it', watchOf([{}], { sharedAt: 5 }), 'unknown'],
  ['an action led to it after a person used the tab', watchOf([{}, { isOwn: true }], { sharedAt: 5 }), 'run'],
  ['a person led to it', watchOf([{}, { isOwn: false }]), 'other'],
  ['both asked', watchOf([{ isOwn: true }, { isOwn: false }]), 'unknown'],
  ["it answered another tab's request", watchOf([{ isOwn: true }], { contested: { 1: 'other' } }), 'other'],
])('whose a download is if %s', ([, watch, owner]) => {
  expect(ownerOf({ id: 1, url: `${url}#top` }, watch)).toBe(owner);
});

test.for([
  ['attachment; filename="a b.csv"', 'a b.csv'],
  ['attachment; filename=a.csv; size=3', 'a.csv'],
  [`attachment; filename="?.csv"; filename*=UTF-8''%E2%82%AC.csv`, '€.csv'],
  ['attachment', undefined],
])('the name in %s', ([header, name]) => expect(nameInHeader(header)).toBe(name));

test.for([
  ['/home/Downloads/a (2).csv', 'a.csv', 'a.csv'],
  ['C:\\Downloads\\a (2).tar.gz', undefined, 'a.tar.gz'],
  ['/home/Downloads/a (2).csv', 'a (2).csv', 'a (2).csv'],
  ['/tmp/0f5e5284-b098-4511-9f11-cc636ded8b5c', '../a.csv', '__a.csv'],
  ['/tmp/0f5e5284-b098-4511-9f11-cc636ded8b5c', undefined, 'export'],
])('%s, offered as %s, is called %s', ([filename, name, expected]) => {
  expect(fileNameOf({ url, filename }, watchOf([{ name }]))).toBe(expected);
});
