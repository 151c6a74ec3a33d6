import { expect, test } from 'vitest';
import { windowsWord } from './shell';

test.each([
  ['C:\\apps\\shop', 'C:\\apps\\shop'],
  ["C:\\Users\\O'Neil\\my app", `"C:\\Users\\O'Neil\\my app"`],
  ['@shop', '"@shop"'],
  ['a,b&c', '"a,b&c"'],
  ['1e3', '"1e3"'],
  ['$(calc) "a" “b” `', '"`$(calc) `"a`" `“b`” ``"'],
  ['a\nb', '"a$([char]10)b"'],
])('on Windows, %j is typed as %s', (text, word) => expect(windowsWord(text)).toBe(word));
