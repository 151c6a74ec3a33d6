import { expect, test } from 'vitest';
import { earlierSecretsIn } from './earlier-secrets';

test.each([
  ['as it is', { value: 'Key: hunter-22' }, ['hunter-22']],
  ['in an address', { url: '/?k=it%27s%20%22mine%22' }, [`it's "mine"`]],
  ['with quotes', { items: [{ note: `it's "mine"` }] }, [`it's "mine"`]],
  ['as a number', { data: { card: 4111111111111111 } }, ['4111 1111 1111 1111']],
  ['cut short', { message: 'found "hunter hunter-…"' }, ['hunter-']],
  ['not if it is short, or a word that forms use', { value: 'admin: change your password' }, []],
])('an earlier secret is found %s', (_, data, found) => {
  const earlier = ['hunter-22', `it's "mine"`, '4111 1111 1111 1111', 'admin', 'password'];
  expect(earlierSecretsIn(data, earlier)).toEqual(found);
});
