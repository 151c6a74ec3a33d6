import { MASK } from '../../ir/secrets';

const MAX_CHARACTERS = 5000;
/** These would reorder or hide what the person reads. Joiners are left, since emoji and many scripts need them. */
const INVISIBLE = /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}]/gu;

function shown(value: unknown): string {
  const text = typeof value === 'string' && value.trim() ? value : JSON.stringify(value, null, 2);
  const visible = text
    .slice(0, MAX_CHARACTERS)
    .replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`);
  const rest = text.length - MAX_CHARACTERS;
  return rest > 0 ? `${visible}… and ${rest.toLocaleString('en')} more characters` : visible;
}

/** A secret is not looked for in the other arguments: a caller could hide one by repeating it as a secret. */
export const shownArguments = (args: object, secrets: string[]): [string, string][] =>
  Object.entries(args).map(([name, value]) => [name, secrets.includes(name) ? MASK : shown(value)]);
