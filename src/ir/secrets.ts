import type { Tool } from './types';

export const MASK = '••••••';

const SECRET_WORD =
  /(^| )(pass ?(word|wd|code|phrase)s?|pass|pwd|secrets?|tokens?|t?otp|one time code|pin|card|cc ?(number|num|csc|exp)|cv[vc]|csc|ssn|api ?key)( |$)|password|(credit|debit)card|cardn(um|o)/;

/** Whether a param or a field is named like a secret. Whole words count, so `discard` is not one. */
export function isSecretName(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return SECRET_WORD.test(words.replace(/[^a-z]+/g, ' '));
}

/** The params that are known to be secret before the tool meets the page. */
export function secretParams(tool: Tool): string[] {
  return Object.keys(tool.inputSchema.properties).filter(
    (name) => tool.secrets?.includes(name) || isSecretName(name),
  );
}

/** A copy of some JSON data with every occurrence of the secrets masked, URL-encoded ones too. */
export function maskSecrets<Data>(data: Data, secrets: string[]): Data {
  const spellings = secrets
    .filter((secret) => secret.trim())
    .flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret.toWellFormed()),
      String(new URLSearchParams({ '': secret })).slice(1),
    ])
    .sort((a, b) => b.length - a.length);
  const mask = (value: unknown): unknown => {
    if (typeof value === 'string') return spellings.reduce((text, s) => text.replaceAll(s, MASK), value);
    if (Array.isArray(value)) return value.map(mask);
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mask(item)]));
  };
  return spellings.length ? (mask(data) as Data) : data;
}
