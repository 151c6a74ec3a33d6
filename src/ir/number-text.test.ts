import { expect, test } from 'vitest';
import { numberText } from './number-text';

test.for([
  ['$1,200.50', '1200.50'],
  ['-1,200.50', '-1200.50'],
  ['Balance -$5.00', '-5.00'],
  ['$-5', '-5'],
  ['Discount: - $5', '-5'],
  ['-USD 5', '-5'],
  ['-R$ 5', '-5'],
  ['Change − 3 %', '-3'],
  ['–.5', '-.5'],
  ['SKU-123', '123'],
  ['Tea - $5', '5'],
  ['2027-01-02', '20270102'],
  ['-', ''],
])('%j is %j', ([text, number]) => expect(numberText(text)).toBe(number));
