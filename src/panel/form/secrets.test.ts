import { expect, test } from 'vitest';
import { MASK } from '../../ir/secrets';
import { markedSecrets, withoutSecrets } from './secrets';

test('secret and masked values are dropped at any depth, and the rest is kept', () => {
  const args = {
    user: 'ada',
    password: 'p',
    word: 'w',
    note: `was ${MASK}`,
    logins: [{ site: 's', apiKey: 'k' }],
  };
  expect(withoutSecrets(args, ['word'])).toEqual({ user: 'ada', logins: [{ site: 's' }] });
});

test('a schema marks secrets with a format or writeOnly', () => {
  const login = { properties: { a: { format: 'password' }, b: { type: 'string' } } };
  expect(markedSecrets({ properties: { login, c: { writeOnly: true } } })).toEqual(['a', 'c']);
});
