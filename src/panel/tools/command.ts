import { isFile } from '../../ir/file';
import { posixWord, windowsWord } from '../../extension/shell';
import type { Via } from '../../ir/run';
import type { Arguments } from '../form/fields';
import { holdsMask } from '../../ir/secrets';
import { holdsSecret, type Secrecy } from '../form/secrets';
import { textOf } from '../ui/cells';

const variableFor = (name: string): string => `SIGHTKICK_${name.toUpperCase().replace(/\W/g, '_')}`;

/** A list repeats its option, and a file is given by its path, of which the panel knows only the name. */
function wordsOf(value: unknown): string[] {
  const items = Array.isArray(value) && value.length ? value : [value];
  if (items.every(isFile)) return items.map(({ name }) => name);
  return items.some((item) => typeof item === 'object') ? [textOf(value)] : items.map(textOf);
}

/** A secret is read from the environment, and nothing is called if it is not there. */
const SHELLS = {
  posix: {
    quote: posixWord,
    secret: (name: string) => `--param ${posixWord(`${name}=`)}"\${${variableFor(name)}:?}"`,
  },
  windows: {
    quote: windowsWord,
    secret: (name: string) => `--param-env ${windowsWord(`${name}=${variableFor(name)}`)}`,
  },
};

/** The call as a command to run in the app's folder. */
export function callCommand(tool: string, args: Arguments, via: Via, secrets: Secrecy): string {
  const { quote, secret } = SHELLS[globalThis.navigator?.platform === 'Win32' ? 'windows' : 'posix'];
  // Null counts as left out, and on a command line it would be the text "null".
  const given = Object.entries(args).filter(([, value]) => value !== null);
  const options = given.flatMap(([name, value]) =>
    holdsSecret(name, value, secrets) || holdsMask(value)
      ? secret(name)
      : wordsOf(value).map((word) => `--param ${quote(`${name}=${word}`)}`),
  );
  if (via === 'real') options.push('--via cli');
  const words = tool.startsWith('-') ? [...options, '--', quote(tool)] : [quote(tool), ...options];
  return ['sightkick call .', ...words].join(' ');
}
