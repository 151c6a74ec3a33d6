import { expect, test, vi } from 'vitest';
import { baseOf, isUnencrypted, storedSettings, storeSettings, whyNotAddress, whyNotKey } from './settings';

test('the key is stored only if the person keeps it, and a damaged record is no model', () => {
  let stored = null;
  vi.stubGlobal('localStorage', { getItem: () => stored, setItem: (_, text) => (stored = text) });
  const settings = {
    provider: 'openai',
    address: 'http://localhost/v1',
    model: 'm',
    key: 'k-1',
    maxTurns: 5,
  };
  expect(storedSettings()).toBeUndefined();
  storeSettings({ ...settings, keepsKey: false });
  expect(stored).not.toContain('k-1');
  storeSettings({ ...settings, keepsKey: true });
  expect(storedSettings()).toEqual({ ...settings, keepsKey: true });
  for (stored of ['{', stored.replace('openai', 'gone'), stored.replace('"format":1', '"format":2')])
    expect(storedSettings()).toBeUndefined();
});

test('an address is taken as people paste it', () => {
  for (const end of ['', '/', '/chat/completions ', '/messages/'])
    expect(baseOf(` http://localhost:11434/v1${end}`)).toBe('http://localhost:11434/v1');
});

test('what cannot be an address or a key is refused', () => {
  for (const address of [
    'localhost:11434',
    'models.test/v1',
    'https://a:b@models.test',
    'https://models.test?key=1',
  ])
    expect(whyNotAddress(address)).toBeDefined();
  expect(whyNotKey('sk-1…')).toBeDefined();
  expect([whyNotAddress('https://models.test/v1'), whyNotKey('sk-1_A')]).toEqual([undefined, undefined]);
});

test('plain http is unencrypted once it leaves the computer', () => {
  const addresses = [
    'http://localhost:1',
    'http://[::1]',
    'https://models.test',
    'http://127.0.0.1.models.test',
  ];
  expect(addresses.filter(isUnencrypted)).toEqual(['http://127.0.0.1.models.test']);
});
