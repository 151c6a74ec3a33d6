import type { Tool } from './types';

export const MASK = '••••••';

const SECRET_WORD =
  /(^| )(pass ?(word|wd|code|phrase)s?|pass|pwd|secrets?|tokens?|t?otp|(one time|security|verification|recovery|backup|auth\w*|access) codes?|[2m]fa|private key|seed phrase|pin|card|cc ?(number|num|csc|exp)|cv[vc]|csc|ssn|api ?key)( |$)|password|(credit|debit)card|cardn(um|o)/;

/** Whether a param or a field is named like a secret. Whole words count, so `discard` is not one. */
export function isSecretName(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return SECRET_WORD.test(words.replace(/(?:(?!2fa)[^a-z])+/g, ' '));
}

/** The params that are known to be secret before the tool meets the page. */
export const secretParams = ({ inputSchema, secrets }: Tool): string[] =>
  Object.keys(inputSchema.properties).filter((name) => secrets?.includes(name) || isSecretName(name));

/** The unknown arguments that may be a secret param misspelt. */
export function straySecrets(tool: Tool, args: unknown): string[] {
  const hasSecret = secretParams(tool).length > 0;
  return Object.keys(typeof args === 'object' ? (args ?? {}) : {}).filter(
    (name) => !Object.hasOwn(tool.inputSchema.properties, name) && (hasSecret || isSecretName(name)),
  );
}

const SEPARATOR = '[\\s()./-]';

/** Finds a card number or a code however a page groups it, and in either case. */
function regrouped(secret: string): RegExp[] {
  const bare = secret.replace(new RegExp(SEPARATOR, 'g'), '');
  return /^[a-z\d]{4,64}$/i.test(bare) ? [new RegExp([...bare].join(`${SEPARATOR}{0,3}`), 'gi')] : [];
}

/** A copy of some JSON data with every occurrence of the secrets masked, encoded or regrouped ones too. */
export function maskSecrets<Data>(data: Data, secrets: string[]): Data {
  const texts = secrets
    .filter((secret) => secret.trim())
    .flatMap((secret) => [
      secret,
      secret.replace(/\s+/g, ' ').trim(),
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret.toWellFormed()),
      String(new URLSearchParams({ '': secret })).slice(1),
    ]);
  const spellings = [...new Set(texts)]
    .sort((a, b) => b.length - a.length)
    .flatMap((text) => [text, ...regrouped(text)]);
  const mask = (value: unknown): unknown => {
    if (typeof value === 'string')
      return spellings.reduce<string>((text, s) => text.replaceAll(s, MASK), value);
    if (Array.isArray(value)) return value.map(mask);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mask(item)]));
  };
  return spellings.length ? (mask(data) as Data) : data;
}
