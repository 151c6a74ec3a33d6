import { expect, test } from 'vitest';
import { browserFlags } from './flags';

const matching = (pattern, options, asRoot = false) =>
  browserFlags(options, '/profile', asRoot).filter((flag) => pattern.test(flag));

test('the sandbox is off only for root', () => {
  expect(matching(/sandbox/, {})).toEqual([]);
  expect(matching(/sandbox/, {}, true)).toEqual(['--no-sandbox']);
});

test('a port is opened only when asked for', () => {
  expect(matching(/port/, {})).toEqual([]);
  expect(matching(/port/, { cdpPort: 9333 })).toEqual(['--remote-debugging-port=9333']);
});

test('WebMCP can be turned off', () => {
  expect(matching(/features/, { webmcp: false })).toEqual(['--disable-features=WebMCP']);
});

test("the user's features do not displace WebMCP", () => {
  const options = { chromeFlag: ['--enable-features=A,B', '--lang=de'] };
  expect(matching(/features|lang/, options)).toEqual(['--enable-features=A,B,WebMCP', '--lang=de']);
});

test('the features that the user turns off are joined with ours', () => {
  const options = { webmcp: false, headless: true, chromeFlag: ['--disable-features=A'] };
  expect(matching(/features/, options)).toEqual([
    '--disable-features=A,WebMCP,WebUIOmniboxPopup,WebUIOmniboxAimPopup',
  ]);
});

test("a user's own profile keeps its keychain, which its cookies are encrypted with", () => {
  expect(matching(/keychain|password/, { profile: '/profile' })).toEqual([]);
});
