import type { Tool } from './types';

export const MASK = '••••••';

const SECRET_WORD =
  /\b(pass ?(wd|code|phrase)s?|pwd|secrets?|token|(api|access|auth|refresh) tokens|t?otp|(one time|security|verification|recovery|backup|auth\w*|access) codes?|[2m]fa|private key|seed phrase|(cc|card) ?(number|num|no|csc|exp\w*)|cv[vc]|csc|ssn|api ?key)\b|pass ?word|(credit|debit)card/;
/** These have everyday meanings too, so a name must end with one: `gift_card`, but not `card_color`. */
const ENDS_AS_SECRET =
  /\b(pass|pin|card)( (code|number|value|confirm\w*|again|repeat|new|old|field|input))*$/;
const MENTIONS_SECRET = /\b(pass|pin|card)\b/;
const ABOUT_A_SECRET =
  /\b(pass|pin|card|token|secret|api key) (name|title|label|type|count|limit|rate)\b|\b(max|min|num) token\b/g;

/** Whether a name, taken whole, is a secret's. In a phrase, such as "Enter your PIN here", any word may say so. */
export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/(?:(?!2fa)[^a-z])+/g, ' ')
    .trim()
    .replace(ABOUT_A_SECRET, '-');
  return SECRET_WORD.test(words) || (/\s/.test(name) ? MENTIONS_SECRET : ENDS_AS_SECRET).test(words);
}

/** The params that their names do not make secret: booleans, and those with `secret: false`. */
export const plainParams = ({ inputSchema: { properties }, notSecrets }: Tool): string[] =>
  Object.keys(properties).filter(
    (name) => properties[name]!.type === 'boolean' || notSecrets?.includes(name),
  );

/** The params that are known to be secret before the tool meets the page. */
export function secretParams(tool: Tool): string[] {
  const plain = plainParams(tool);
  return Object.keys(tool.inputSchema.properties).filter(
    (name) => tool.secrets?.includes(name) || (isSecretName(name) && !plain.includes(name)),
  );
}

/** The unknown arguments that may be a secret param misspelt. */
export function straySecrets(tool: Tool, args: unknown): string[] {
  const hasSecret = secretParams(tool).length > 0;
  return Object.keys(typeof args === 'object' ? (args ?? {}) : {}).filter(
    (name) => !Object.hasOwn(tool.inputSchema.properties, name) && (hasSecret || isSecretName(name)),
  );
}

/** Masks the values of the query and fragment keys that are named like secrets, and spares the sentence around them. */
export const maskUrlSecrets = (text: string): string =>
  text.replace(/([?&#]([\w.-]+)=)(?!{{)[^&#\s]*[^&#\s'"),.:]/g, (pair, start: string, name: string) =>
    isSecretName(name) ? start + MASK : pair,
  );

const SEPARATOR = '[\\s()./-]';
/** A text shorter than this is often part of another by chance. */
export const TELLING_LENGTH = 6;
/** Forms say these of their own accord, so a mask over "Confirm password" would give the password away. */
const FORM_WORD = /^(password|passcode|secret|token)$/i;

/** The secrets that are worth masking in text that may have nothing to do with them. */
export const tellingSecrets = (secrets: string[], shortest = 4): string[] =>
  secrets.filter((secret) => secret.length >= shortest && !FORM_WORD.test(secret));

/** Finds a short text only where it is not part of a longer word, number or date. */
const alone = (source: string, flags: string): RegExp =>
  new RegExp(`(?<![\\p{LC}\\d](?<!%\\w\\w)|\\d[.,:-])${source}(?![\\p{LC}\\d]|[.,:-]\\d)`, flags);

/** What finds a secret, and a card number or a code however a page groups it and in either case. */
function findersOf(secret: string): (string | RegExp)[] {
  const bare = secret.replace(new RegExp(SEPARATOR, 'g'), '');
  const exact =
    secret.length < TELLING_LENGTH ? alone(secret.replace(/[$(-+.?[-^{-}]/g, '\\$&'), 'gu') : secret;
  if (!/^[a-z\d]{4,64}$/i.test(bare)) return [exact];
  const isShort = bare.length < TELLING_LENGTH;
  const regrouped = [...bare].join(isShort ? ' ?' : `${SEPARATOR}{0,3}`);
  return [exact, isShort ? alone(regrouped, 'giu') : new RegExp(regrouped, 'gi')];
}

/** Masks every occurrence of the secrets in a text, encoded or regrouped ones too. */
export function maskerOf(secrets: string[]): (text: string) => string {
  const spellings = secrets
    .filter((secret) => secret.trim())
    .flatMap((secret) => [
      secret,
      secret.replace(/\s+/g, ' ').trim(),
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret.toWellFormed()),
      // The browser encodes this one as well in a query.
      encodeURIComponent(secret.toWellFormed()).replaceAll("'", '%27'),
      String(new URLSearchParams({ '': secret })).slice(1),
    ]);
  const finders = [...new Set(spellings)].sort((a, b) => b.length - a.length).flatMap(findersOf);
  return (text) => finders.reduce<string>((masked, one) => masked.replaceAll(one, MASK), text);
}

/** A copy of some JSON data with every text changed, but for those under the `kept` keys of its top level. */
export function mapTexts<Data>(data: Data, change: (text: string) => string, kept?: PropertyKey[]): Data {
  if (typeof data === 'string') return change(data) as Data;
  if (Array.isArray(data)) return data.map((item: unknown) => mapTexts(item, change)) as Data;
  if (typeof data !== 'object' || !data) return data;
  return Object.fromEntries(
    Object.entries(data).map(([key, item]) => [key, kept?.includes(key) ? item : mapTexts(item, change)]),
  ) as Data;
}

export const maskSecrets = <Data>(data: Data, secrets: string[]): Data =>
  secrets.length ? mapTexts(data, maskerOf(secrets)) : data;

export const holdsMask = (value: unknown): boolean => JSON.stringify(value)?.includes(MASK) ?? false;
