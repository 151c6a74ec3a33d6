import { expect, test } from 'vitest';
import { isSecretName, MASK, maskSecrets, secretParams, straySecrets } from './secrets';

test('names count by whole words', () => {
  const secret = ['password', 'newPassword', 'api_key', 'accessToken', 'otp', 'card-number', 'CVV', 'pin2'];
  secret.push('Security code', 'verificationCode', '2FA', 'private_key');
  const plain = ['zip code', 'sofa', 'discard', 'passenger', 'shipping', 'tokenizer', 'title'];
  expect([...secret, ...plain].filter(isSecretName)).toEqual(secret);
});

test('a param is secret by its mark or by its name', () => {
  const tool = { secrets: ['answer'], inputSchema: { properties: { user: {}, answer: {}, password: {} } } };
  expect(secretParams(tool)).toEqual(['answer', 'password']);
});

test('a secret is masked at any depth, and as JSON and URLs spell it', () => {
  const data = {
    items: [{ text: 'is a "b"&c' }],
    message: 'a \\"b\\"&c /?a%20%22b%22%26c a+%22b%22%26c',
    count: 1,
  };
  expect(maskSecrets(data, ['a "b"&c', ' '])).toEqual({
    items: [{ text: `is ${MASK}` }],
    message: `${MASK} /?${MASK} ${MASK}`,
    count: 1,
  });
});

test('a secret is masked however a page groups it', () => {
  const shown = ['4111 1111 1111 1234', '4111-1111-1111-1234', 'AB12-CD34', 'two words!', '4111 1111'];
  const secrets = ['4111111111111234', 'ab12 cd34', ' two  words! '];
  expect(maskSecrets(shown, secrets)).toEqual([MASK, MASK, MASK, MASK, '4111 1111']);
});

test('an unknown argument may be a misspelt secret', () => {
  const toolWith = (name) => ({ inputSchema: { properties: { user: {}, [name]: {} } } });
  expect(straySecrets(toolWith('password'), { user: 'a', pw: 'b' })).toEqual(['pw']);
  expect(straySecrets(toolWith('note'), { nite: 'a', token: 'b' })).toEqual(['token']);
});
