import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitSelectorList } from './selector';

test('a list splits back into its alternatives, whatever commas they hold', () => {
  const alternative = fc.constantFrom(
    'a > b',
    ':is(a, :not(b, c))',
    '[a=","]',
    `[a='\\',)']`,
    '.a\\,b',
    '[a="]"]',
  );
  fc.assert(
    fc.property(fc.array(alternative), fc.constantFrom(',', ' , ', ',\n,'), (alternatives, comma) => {
      expect(splitSelectorList(alternatives.join(comma))).toEqual(alternatives);
    }),
    { seed: 1 },
  );
});
