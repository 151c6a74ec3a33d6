import { expect, test, vi } from 'vitest';
import { parseKey } from './keypress';

vi.stubGlobal('navigator', { platform: 'MacIntel' });

test.each([
  ['Enter', { key: 'Enter', code: 'Enter', keyCode: 13, text: '\r' }],
  ['esc', { key: 'Escape', keyCode: 27, text: undefined }],
  ['Space', { key: ' ', code: 'Space', text: ' ' }],
  [' ', { key: ' ', code: 'Space', text: ' ' }],
  ['7', { code: 'Digit7', keyCode: 55, text: '7' }],
  ['+', { key: '+', text: '+', shiftKey: false }],
  ['F2', { key: 'F2', code: 'F2', keyCode: 113 }],
  ['Shift+a', { key: 'A', code: 'KeyA', text: 'A' }],
  ['Ctrl+Enter', { key: 'Enter', ctrlKey: true, text: undefined }],
  ['ControlOrMeta+k', { key: 'k', metaKey: true, ctrlKey: false }],
])('reads %j', (chord, key) => {
  expect(parseKey(chord)).toMatchObject(key);
});

test.each(['Entre', 'Control+', '', 'constructor'])('refuses %j', (chord) => {
  expect(() => parseKey(chord)).toThrow('is not a key');
});
