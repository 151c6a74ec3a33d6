import { expect, test } from 'vitest';
import { MASK } from '../../ir/secrets';
import { markedSecrets, secrecyOf, withoutSecrets } from './secrets';

test('secret and masked values are dropped at any depth, and the rest is kept', () => {
  const args = {
    user: 'ada',
    password: 'p',
    word: 'w',
    note: `was ${MASK}`,
    logins: [{ site: 's', apiKey: 'k' }],
  };
  expect(withoutSecrets(args, { marked: ['word'] })).toEqual({ user: 'ada', logins: [{ site: 's' }] });
});

test('a param that its tool clears is kept, until a run shows it to be secret', () => {
  const properties = { pin: { type: 'boolean' }, token: { type: 'string' } };
  const tool = { inputSchema: { properties }, notSecrets: ['token'] };
  const args = { pin: true, token: 'ETH' };
  expect(withoutSecrets(args, secrecyOf(tool))).toEqual(args);
  expect(withoutSecrets(args, secrecyOf(tool, ['token']))).toEqual({ pin: true });
});

test('a schema marks secrets with a format or writeOnly', () => {
  const login = { properties: { a: { format: 'password' }, b: { type: 'string' } } };
  expect(markedSecrets({ properties: { login, c: { writeOnly: true } } })).toEqual(['a', 'c']);
});
