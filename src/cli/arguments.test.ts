import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import {
  collectFlag,
  collectPaths,
  joinArguments,
  jsonArguments,
  namedValues,
  valuesFromEnvironment,
  webUrl,
  wholeNumber,
  withoutOptionValue,
} from './arguments';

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

test('a param is read from the environment, and a missing variable is not named', () => {
  const env = { PW: 'a=b', EMPTY: '' };
  expect(valuesFromEnvironment(['word=PW'], env)).toEqual({ word: 'a=b' });
  for (const variable of ['hunter2', 'EMPTY', 'constructor']) {
    expect(() => valuesFromEnvironment([`word=${variable}`], env)).toThrow(
      /^the variable of --param-env word is unset or empty; give its name, with no "\$"$/,
    );
  }
  expect(() => valuesFromEnvironment(['PW'], env)).toThrow('--param-env must be written NAME=VARIABLE');
});

test('JSON arguments are one object, and bad JSON is not quoted', () => {
  expect(jsonArguments('{"n": 1, "tags": ["a"]}\n')).toEqual({ n: 1, tags: ['a'] });
  expect(() => jsonArguments('hunter2')).toThrow(
    /^--args - needs a JSON object on stdin, and this is not JSON$/,
  );
  for (const text of ['null', '[]', '"a"']) expect(() => jsonArguments(text)).toThrow('such as');
});

test('an argument comes from one source only', () => {
  expect(joinArguments({ a: 1 }, { b: '2' })).toEqual({ a: 1, b: '2' });
  expect(() => joinArguments({ a: 1 }, {}, { a: '2' })).toThrow('the argument a is given twice');
});

test.for([
  ["'--password=it's\nsecret'\n", "'--password'\n"],
  ["'--params=pin=1'\n(Did you mean --param?)\n", "'--params'\n(Did you mean --param?)\n"],
  ["'-phunter2'\n", "'-p'\n"],
  ["'--pram'\n", "'--pram'\n"],
])('an unknown option %j is shown without its value', ([given, shown]) => {
  expect(withoutOptionValue(`error: unknown option ${given}`)).toBe(`error: unknown option ${shown}`);
});
