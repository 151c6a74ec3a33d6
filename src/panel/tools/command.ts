import type { Via } from '../../ir/run';
import type { Arguments } from '../form/fields';
import { holdsMask, holdsSecret } from '../form/secrets';
import { textOf } from '../ui/cells';

/** One word for a POSIX shell. */
const quote = (text: string): string =>
  /^\w[\w@%+=:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;

/** A secret is read from the environment, and the shell stops if it is not there. */
function fromEnvironment(name: string): string {
  return `"\${SIGHTKICK_${name.toUpperCase().replace(/\W/g, '_')}:?}"`;
}

/** The call as a command to run in the app's folder. */
export function callCommand(tool: string, args: Arguments, via: Via, secrets: readonly string[]): string {
  const options = Object.entries(args).map(([name, value]) =>
    holdsSecret(name, value, secrets) || holdsMask(value)
      ? `--param ${quote(`${name}=`)}${fromEnvironment(name)}`
      : `--param ${quote(`${name}=${textOf(value)}`)}`,
  );
  if (via === 'real') options.push('--via cli');
  const words = tool.startsWith('-') ? [...options, '--', quote(tool)] : [quote(tool), ...options];
  return ['sightkick call .', ...words].join(' ');
}
