import { expect, test } from 'vitest';
import { isSecretName, MASK, maskSecrets, maskUrlSecrets, secretParams, straySecrets } from './secrets';

test('names count by whole words', () => {
  const secret = ['password', 'newPassword', 'api_key', 'accessToken', 'otp', 'card-number', 'CVV', 'pin2'];
  secret.push('Security code', 'verificationCode', '2FA', 'private_key');
  const plain = ['zip code', 'sofa', 'discard', 'passenger', 'shipping', 'tokenizer', 'title'];
  expect([...secret, ...plain].filter(isSecretName)).toEqual(secret);
});

test('a name is judged whole', () => {
  const secret = [
    'pin',
    'gift_card',
    'db_pass',
    'pinCode',
    'card_expiry',
    'token_for_ci',
    'api_tokens',
    'secret_key',
  ];
  secret.push('password_confirmation', 'Enter your PIN here', 'text pin Card title');
  const plain = [
    'max_tokens',
    'maxToken',
    'card_title',
    'pass_rate',
    'pin_color',
    'token_name',
    'Card title',
  ];
  expect([...secret, ...plain].filter(isSecretName)).toEqual(secret);
});

test('a name does not make a secret of a boolean, or of a param with `secret: false`', () => {
  const properties = { pin: { type: 'boolean' }, token: {}, otp: {}, card: {} };
  const tool = { inputSchema: { properties }, notSecrets: ['token', 'card'], secrets: ['card'] };
  expect(secretParams(tool)).toEqual(['otp', 'card']);
});

test.for([
  ['10', 'in 2010, at 10:30, for 10.50 or 3.10, row A10', 'in 2010, at 10:30, for 10.50 or 3.10, row A10'],
  ['10', '10 is wrong. /pin/10?a=10&b=x%2010.', '* is wrong. /pin/*?a=*&b=x%20*.'],
  ['2010', '20.10 on 2010-05-01, order 120105', '20.10 on 2010-05-01, order 120105'],
  ['2010', '"2010", 2 0 1 0, 验证码2010错误', '"*", *, 验证码*错误'],
  ['admin', 'administrator: admin', 'administrator: *'],
  ['(a+[', 'is (a+[ it', 'is * it'],
  ['hunter2', 'xhunter2x', 'x*x'],
])('the secret %j in %j', ([secret, text, masked]) => {
  expect(maskSecrets(text, [secret])).toBe(masked.replaceAll('*', MASK));
});

test('a URL loses the values of keys that are named like secrets', () => {
  expect(maskUrlSecrets('/a?max_tokens=5&token=x#pwd=y')).toBe(`/a?max_tokens=5&token=${MASK}#pwd=${MASK}`);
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
