import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MASK } from '../../ir/secrets';
import { callCommand } from './command';

/** The words that a real shell hands to `sightkick`. */
function wordsOf(command, env = {}) {
  const script = `sightkick() { printf '%s\\0' "$@"; }\n${command}`;
  return execFileSync('sh', ['-c', script], { encoding: 'utf8', env, stdio: 'pipe' })
    .split('\0')
    .slice(0, -1);
}

test('plain arguments are left bare', () => {
  expect(
    callCommand('search', { origin: 'SFO', adults: 2, direct: true, date: null }, 'real', { marked: [] }),
  ).toBe('sightkick call . search --param origin=SFO --param adults=2 --param direct=true --via cli');
});

test('a list repeats its option, and a file is named', () => {
  const args = { ids: [1, 2], photo: { name: 'my cat.png', base64: 'AA==' } };
  expect(wordsOf(callCommand('send', args, 'webmcp', { marked: [] })).slice(3)).toEqual(
    ['ids=1', 'ids=2', 'photo=my cat.png'].flatMap((param) => ['--param', param]),
  );
});

test('any text reaches the command unchanged', () => {
  const piece = fc.constantFrom(...'\'"\\$`!*?~#&;|<>(){}[] \n\t\r\x1b\x9b=-é😀a', '$(echo x)', '${HOME}');
  const text = fc.string({ unit: piece });
  const property = fc.property(text, text, (name, value) => {
    const words = wordsOf(callCommand('tool', { [name]: value }, 'webmcp', { marked: [] }));
    expect(words).toEqual(['call', '.', 'tool', '--param', `${name}=${value}`]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('no control character is left for a terminal to act on', () => {
  expect(callCommand('tool', { a: '\x1b[201~\x03\r' }, 'webmcp', { marked: [] })).not.toMatch(/\p{Cc}/u);
});

test('a tool named like an option is not taken for one', () => {
  expect(wordsOf(callCommand('--help', { a: 1 }, 'webmcp', { marked: [] }))).toEqual([
    'call',
    '.',
    '--param',
    'a=1',
    '--',
    '--help',
  ]);
});

test.each([
  ['named like one', { password: 'hunter2' }, 'password'],
  ['known to be one', { word: 'hunter2' }, 'word'],
  ['nested', { login: { token: 'hunter2' } }, 'login'],
  ['masked', { note: `is ${MASK}` }, 'note'],
])('a secret that is %s comes from the environment', (_, args, name) => {
  const command = callCommand('tool', args, 'webmcp', { marked: ['word'] });
  expect(command).not.toMatch(/hunter2|•/);
  expect(wordsOf(command, { [`SIGHTKICK_${name.toUpperCase()}`]: 'a b' }).at(-1)).toBe(`${name}=a b`);
  expect(() => wordsOf(command)).toThrow(/SIGHTKICK_/);
});

test('on Windows, the command is for PowerShell', () => {
  vi.stubGlobal('navigator', { platform: 'Win32' });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(callCommand('pay', { to: "O'Neil $5", pin: '1234' }, 'webmcp', { marked: [] })).toBe(
    'sightkick call . pay --param "to=O\'Neil `$5" --param-env pin=SIGHTKICK_PIN',
  );
});
