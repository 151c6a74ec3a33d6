import { expect, test } from 'vitest';
import { parseKey } from './keys';

test.each([
  ['Enter', { key: 'Enter', code: 'Enter', keyCode: 13, text: '\r' }],
  ['esc', { key: 'Escape', keyCode: 27, text: undefined }],
  ['Space', { key: ' ', code: 'Space', text: ' ' }],
  [' ', { key: ' ', code: 'Space', text: ' ' }],
  ['7', { code: 'Digit7', keyCode: 55, text: '7' }],
  ['+', { key: '+', code: '', text: '+', shiftKey: false }],
  ['/', { key: '/', code: 'Slash', keyCode: 191, text: '/' }],
  ['f2', { key: 'F2', code: 'F2', keyCode: 113, text: undefined }],
  ['Shift+a', { key: 'A', code: 'KeyA', text: 'A' }],
  ['Ctrl+Enter', { key: 'Enter', ctrlKey: true, text: undefined }],
  ['Alt+Shift++', { key: '+', altKey: true, shiftKey: true, ctrlKey: false }],
])('reads %j', (chord, key) => {
  expect(parseKey(chord, false)).toMatchObject(key);
});

test('ControlOrMeta is Meta on a Mac, and Control elsewhere', () => {
  expect(parseKey('ControlOrMeta+k', true)).toMatchObject({ key: 'k', metaKey: true, ctrlKey: false });
  expect(parseKey('ControlOrMeta+k', false)).toMatchObject({ key: 'k', metaKey: false, ctrlKey: true });
});

test.each(['Entre', 'Control+', 'Hyper+a', '', 'constructor', 'F0', 'F25'])('%j is not a key', (chord) => {
  expect(parseKey(chord, false)).toBeUndefined();
});
