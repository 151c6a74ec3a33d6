import { expect, test } from 'vitest';
import { secretParams } from '../../ir/secrets';
import { loadIr } from '../load-ir';
import { serializeIr } from '../serialize';
import { build, oneTool } from '../testing/project';

/** The secret params of a tool that fills one component, as read back from its IR file. */
function secretsOf(param, name, selector) {
  const [{ name: paramName }, corpus] = [param, JSON.stringify({ components: [{ name, selector }] })];
  const steps = `[wait_for: { query: ${name} }, fill: { query: ${name}, value: "{{${paramName}}}" }]`;
  const { ir } = build(oneTool(`params: [${JSON.stringify(param)}], steps: ${steps}`), corpus);
  return secretParams(loadIr(serializeIr(ir), 'ir.json').ir.tools[0]);
}

test.for([
  ['Password', '#a'],
  ['NewPasswordInput', '#a'],
  ['Field', 'form input[type=password]'],
  ['Field', '#id_password2'],
  ['Field', '[name="user[passwd]"]'],
  ['Field', '[autocomplete=current-password]'],
  ['Field', ['#a', 'input:is(.b, .pwd)']],
])('what fills %s (%s) is secret, whatever the layer says', ([name, selector]) => {
  expect(secretsOf({ name: 'word' }, name, selector)).toEqual(['word']);
  expect(secretsOf({ name: 'token', secret: false }, name, selector)).toEqual(['token']);
});

test.for([
  ['PasswordHint', '#hint'],
  ['Passenger', '#passport'],
  ['Email', '#password-reset-email'],
  ['Email', '#forgot-password input'],
  ['User', 'input:not([type=password])'],
])('what fills %s (%s) is not', ([name, selector]) => {
  expect(secretsOf({ name: 'word' }, name, selector)).toEqual([]);
});

test('a boolean that ticks "show password" is no secret', () => {
  expect(secretsOf({ name: 'show', type: 'boolean' }, 'ShowPassword', '#a')).toEqual([]);
});

test('`secret: false` clears a param that is only named like a secret', () => {
  expect(secretsOf({ name: 'token' }, 'Symbol', '#a')).toEqual(['token']);
  expect(secretsOf({ name: 'token', secret: false }, 'Symbol', '#a')).toEqual([]);
});
