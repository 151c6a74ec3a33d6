import { expect, test } from 'vitest';
import { MASK } from '../../ir/secrets';
import { shownArguments } from './shown-arguments';

test.each([
  ['a secret is masked', { pin: '1234' }, MASK],
  ['blank text can be seen', { to: ' ' }, '" "'],
  ['text cannot be turned round', { to: 'a\u202eb' }, 'a\\u{202e}b'],
  ['a list is whole', { to: [1, 2] }, '[\n  1,\n  2\n]'],
  [
    'a long text says what is left out',
    { to: 'a'.repeat(7000) },
    `${'a'.repeat(5000)}… and 2,000 more characters`,
  ],
])('%s', (_, args, text) => {
  expect(shownArguments(args, ['pin'])).toEqual([[Object.keys(args)[0], text]]);
});
