/** Reads the words of a command line. What these throw is wrong usage. */
import { resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';

export const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };

/** Takes `localhost:3000` as an address bar would. */
export function webUrl(text: string): string {
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?([/?#]|$)/i.test(text);
  const url = isLocal ? `http://${text}` : text;
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).href;
  throw new InvalidArgumentError('It must be a full http:// or https:// URL.');
}

export function path(text: string): string {
  // It is usually an unset variable, and must not be taken for the working folder.
  if (!text) throw new InvalidArgumentError('It must not be empty.');
  return text;
}

export const absolutePath = (text: string): string => resolve(path(text));

export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export const collectPaths = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map(absolutePath),
];

export function collectFlag(text: string, earlier?: string[]): string[] {
  // Chromium would open any other word as a page.
  if (!text.startsWith('--')) throw new InvalidArgumentError('It must start with --, as in --lang=de.');
  return collect(text, earlier);
}

export function collectExtensionId(text: string, earlier?: string[]): string[] {
  if (/^[a-p]{32}$/.test(text)) return collect(text, earlier);
  throw new InvalidArgumentError('It must be 32 letters from a to p, as chrome://extensions shows it.');
}

/** `--attach` stands in for the folder. */
export function folderUnlessAttached(
  dir: string | undefined,
  { attach = false },
  isNeeded = true,
): string | undefined {
  if (attach && dir !== undefined)
    throw new InvalidArgumentError("--attach takes no folder: it uses the browser's own layers");
  if (!attach && dir === undefined && isNeeded)
    throw new InvalidArgumentError('name an app folder, or use --attach');
  return dir;
}

/** By name, the values of `name=value` words. A message never quotes a value, which may be a secret. */
export function valuesByName(
  words: string[],
  flag = '--param',
  form = 'name=value',
): Record<string, string[]> {
  const values = new Map<string, string[]>();
  for (const word of words) {
    const at = word.indexOf('=');
    if (at < 1) throw new InvalidArgumentError(`each ${flag} must be written ${form}`);
    const name = word.slice(0, at);
    if (!values.has(name)) values.set(name, []);
    values.get(name)!.push(word.slice(at + 1));
  }
  return Object.fromEntries(values);
}

/** The same, where a name may come only once. */
export function namedValues(words: string[], flag = '--param', form?: string): Record<string, string> {
  const entries = Object.entries(valuesByName(words, flag, form)).map(([name, [value, another]]) => {
    if (another !== undefined) throw new InvalidArgumentError(`${flag} ${name} is given twice`);
    return [name, value];
  });
  return Object.fromEntries(entries) as Record<string, string>;
}

/** `NAME=VARIABLE` words as arguments. A message never names the variable: a shell may have expanded it. */
export function valuesFromEnvironment(words: string[], env: NodeJS.ProcessEnv): Record<string, string> {
  const variables = Object.entries(namedValues(words, '--param-env', 'NAME=VARIABLE'));
  const values = variables.map(([name, variable]) => {
    if (Object.hasOwn(env, variable) && env[variable]) return [name, env[variable]];
    throw new InvalidArgumentError(
      `the variable of --param-env ${name} is unset or empty; give its name, with no "$"`,
    );
  });
  return Object.fromEntries(values);
}

/** The parser's own message would quote the text. */
export function jsonArguments(text: string): Record<string, unknown> {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    throw new InvalidArgumentError('--args - needs a JSON object on stdin, and this is not JSON');
  }
  if (typeof parsed === 'object' && parsed && !Array.isArray(parsed))
    return parsed as Record<string, unknown>;
  throw new InvalidArgumentError('--args - needs a JSON object on stdin, such as {"name": "value"}');
}

export function joinArguments(...sources: Record<string, unknown>[]): Record<string, unknown> {
  const joined = new Map<string, unknown>();
  for (const [name, value] of sources.flatMap(Object.entries)) {
    if (joined.has(name)) throw new InvalidArgumentError(`the argument ${name} is given twice`);
    joined.set(name, value);
  }
  return Object.fromEntries(joined);
}

/** Commander's message about an unknown option, less any value that was written onto it. */
export const withoutOptionValue = (message: string): string =>
  message.replace(/(unknown option '(?:--[^=']*|-.)).*'/s, "$1'");
