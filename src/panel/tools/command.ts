import type { Via } from '../../ir/run';
import type { Arguments } from '../form/fields';
import { holdsMask, holdsSecret, type Secrecy } from '../form/secrets';
import { textOf } from '../ui/cells';

/** A terminal would act on these when they are pasted, quoted or not. */
const CONTROL = /(?!\n)\p{Cc}/gu;

function printed(character: string): string {
  const escapes = Array.from(new TextEncoder().encode(character), (byte) => `\\${byte.toString(8)}`);
  return `'"$(printf '${escapes.join('')}')"'`;
}

/** One word for a POSIX shell. */
function quote(text: string): string {
  if (/^\w[\w@%+=:,./-]*$/.test(text)) return text;
  return `'${text.replaceAll("'", `'\\''`).replace(CONTROL, printed)}'`;
}

/** A secret is read from the environment, and the shell stops if it is not there. */
function fromEnvironment(name: string): string {
  return `"\${SIGHTKICK_${name.toUpperCase().replace(/\W/g, '_')}:?}"`;
}

/** The call as a command to run in the app's folder. */
export function callCommand(tool: string, args: Arguments, via: Via, secrets: Secrecy): string {
  // Null counts as left out, and on a command line it would be the text "null".
  const given = Object.entries(args).filter(([, value]) => value !== null);
  const options = given.map(([name, value]) =>
    holdsSecret(name, value, secrets) || holdsMask(value)
      ? `--param ${quote(`${name}=`)}${fromEnvironment(name)}`
      : `--param ${quote(`${name}=${textOf(value)}`)}`,
  );
  if (via === 'real') options.push('--via cli');
  const words = tool.startsWith('-') ? [...options, '--', quote(tool)] : [quote(tool), ...options];
  return ['sightkick call .', ...words].join(' ');
}
