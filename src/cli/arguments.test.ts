import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { collectFlag, collectPaths, namedValues, webUrl, wholeNumber } from './arguments';

test('a value is everything after the first equals sign', () => {
  expect(namedValues(['q=a=b', 'empty=', 'zip= 01234 '])).toEqual({ q: 'a=b', empty: '', zip: ' 01234 ' });
  expect(Object.keys(namedValues(['__proto__=x']))).toEqual(['__proto__']);
});

test('a malformed or repeated param is refused without showing its value', () => {
  expect(() => namedValues(['hunter2'])).toThrow(/^each --param must be written name=value$/);
  expect(() => namedValues(['=hunter2'])).toThrow(/^each --param must be written name=value$/);
  expect(() => namedValues(['pin=1', 'pin=2'])).toThrow(/^--param pin is given twice$/);
});

test.each(['', '0', '-1', '1.5', '1e2', '0x10', '101', '5s'])(
  '"%s" is not a whole number up to 100',
  (text) => {
    expect(() => wholeNumber(1, 100)(text)).toThrow('from 1 to 100');
  },
);

test('a URL is http(s), and only a loopback one may leave that out', () => {
  expect(webUrl('localhost:3000/a?b')).toBe('http://localhost:3000/a?b');
  expect(webUrl('HTTPS://Shop.test')).toBe('https://shop.test/');
  for (const text of ['shop.test', 'localhost.shop.test', 'javascript:1', 'file:///x', 'http://', '/home']) {
    expect(() => webUrl(text), text).toThrow('http:// or https://');
  }
});

test('repeatable flags add up', () => {
  expect(collectPaths('b,c', collectPaths('a'))).toEqual(['a', 'b', 'c'].map((name) => resolve(name)));
  expect(() => collectFlag('lang=de')).toThrow('must start with --');
});
