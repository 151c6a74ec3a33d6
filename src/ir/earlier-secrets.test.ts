import { expect, test } from 'vitest';
import { earlierSecretsIn, pageMaskerOf } from './earlier-secrets';
import { MASK } from './secrets';

test.each([
  ['as it is', { value: 'Key: hunter-22' }, ['hunter-22']],
  ['in an address', { url: '/?k=it%27s%20%22mine%22' }, [`it's "mine"`]],
  ['with quotes', { items: [{ note: `it's "mine"` }] }, [`it's "mine"`]],
  ['as a number', { data: { card: 4111111111111111 } }, ['4111 1111 1111 1111']],
  ['cut short', { message: 'found "hunter hunter-…"' }, ['hunter-']],
  ['not if it is a plain word, or one that forms use', { value: 'admin: change your password' }, []],
])('an earlier secret is found %s', (_, data, found) => {
  const earlier = ['hunter-22', `it's "mine"`, '4111 1111 1111 1111', 'admin', 'password'];
  expect(earlierSecretsIn(data, earlier)).toEqual(found);
});

const SHORT = ['2010', '737', 'admin'];

test.each([
  ['after words that name it', { value: 'Your PIN is 2010.' }, ['2010']],
  ['before them', { items: [{ text: '2010 is your code' }] }, ['2010']],
  ['under such a name', { data: { card: { cvv: 737 } } }, ['737']],
  ['as the whole value', { value: ' 2010 ' }, ['2010']],
  ['in a message', { message: 'found "Got 2010"' }, ['2010']],
  ['in an address', { url: '/check?n=2010' }, ['2010']],
  ['as a word', { value: 'Your new password: admin' }, ['admin']],
])('a short secret is found %s', (_, data, found) => {
  expect(earlierSecretsIn(data, SHORT)).toEqual(found);
});

test.each([
  ['a year in a sentence', { value: 'Founded in 2010' }],
  ['a cell', { items: [{ year: 2010, model: '737', role: 'admin' }] }],
  ['another sentence', { value: 'Keep your PIN safe. Since 2010' }],
  ['a part of a number', { value: 'PIN 20105, card 17370' }],
  ['a count', { value: 737 }],
  ['a name in a message', { message: 'found "Signed in as admin"' }],
  ['the id of a run', { id: 'ab-2010-cd', startedAt: 2010 }],
])('%s is no short secret', (_, data) => {
  expect(earlierSecretsIn(data, SHORT)).toEqual([]);
});

test("a tool's name says what its value is", () => {
  expect(earlierSecretsIn({ value: '737' }, SHORT, 'get_cvv')).toEqual(['737']);
});

test("three digits are masked in a page's text only where it says what they are", () => {
  expect(['CVV: 737', 'Boeing 737', 'Got 2010'].map(pageMaskerOf(SHORT))).toEqual([
    `CVV: ${MASK}`,
    'Boeing 737',
    `Got ${MASK}`,
  ]);
});
