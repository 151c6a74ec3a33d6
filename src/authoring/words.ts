/** From the text of pages to the names of components, params and tools. */

/** The lower-case ASCII words of a label or an identifier. */
export function wordsOf(text: string): string[] {
  const spaced = text
    .normalize('NFKD')
    .replace(/\p{M}|['’]/gu, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2');
  return spaced.toLowerCase().match(/[a-z][a-z0-9]*/g) ?? [];
}

const FILLER = new Set([
  'a',
  'an',
  'the',
  'this',
  'your',
  'my',
  'please',
  'js',
  'btn',
  'optional',
  'required',
]);
export const MAX_WORDS = 3;

/** The words of the first source that is short enough for a name; failing that, the start of a long one. */
export function nameWords(...sources: (string | null | undefined)[]): string[] {
  const lists = sources
    .map((source) => wordsOf(source ?? '').filter((word) => !FILLER.has(word)))
    .filter((words) => words.length);
  return lists.find((words) => words.length <= MAX_WORDS) ?? lists[0]?.slice(0, MAX_WORDS) ?? [];
}

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const pascalCase = (words: string[]): string => words.map(capitalize).join('');
export const snakeCase = (name: string): string => wordsOf(name).join('_');

/** A key of a result, which may be in any script: `unit_price`, `город`. */
export function keyName(text: string): string {
  const spelled = text.replace(/^#$/, 'number').replace('%', ' percent').replace(/['’]/g, '');
  return (spelled.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('_');
}

/** A name as the user typed it, less what a name cannot hold. Empty if no word is left. */
export function typedName(text = '', forbidden = /\W+/g): string {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '');
  return wordsOf(plain).length ? plain.split(forbidden).filter(Boolean).join('_') : '';
}

/** What may differ from one time to the next: quotations, addresses, counts with their nouns, and names. */
const VARIES = /["“«].*?["”»]|\S*@\S*|\S*\d\S*(?: \p{L}+)?|(?<=[\p{Ll},:] )\p{Lu}\S*/gu;

/** The longest stretch of a caption or a message that would be the same for other `values`. */
export function steadyPart(text: string, values: string[] = []): string {
  const cut = values.filter(Boolean).reduce((rest, value) => rest.replaceAll(value, '\n'), text);
  const stretches = cut.replace(VARIES, '\n').split('\n');
  const trimmed = stretches.map((one) => one.replace(/^\P{L}+|[^\p{L}\p{M}]+$/gu, ''));
  return trimmed.reduce((longest, one) => (one.length > longest.length ? one : longest));
}

export function singular(word: string): string {
  if (word === 'people') return 'person';
  if (/(ss|us|is|news|series)$/.test(word)) return word;
  return word.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|s$/, '');
}

export function plural(word: string): string {
  if (word === 'person') return 'people';
  if (/[^aeiou]y$/.test(word)) return `${word.slice(0, -1)}ies`;
  return /(s|x|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

/** What a component is one of. One that has its view's name gets a suffix, which says nothing of that. */
export const kindOf = (component: string, view: string): string =>
  component.replace(/(Row|Element)$/, '') === view ? view : component;

/** The name itself if it is free, else with the first number that makes it so. */
export function freeName(name: string, isTaken: (name: string) => boolean, separator = ''): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}${separator}${number}`;
  return free;
}

const STYLE_HASH = /^_|[-_]$|^css-|^[^_]+_[^_]+__|__[\w-]*[A-Z][\w-]?$/;

/** Whether a person wrote this class, id or attribute value, as opposed to a bundler or a counter. */
export function isHandWritten(identifier: string): boolean {
  if (identifier.length > 48 || /[^A-Za-z_\-. [\]]/.test(identifier) || STYLE_HASH.test(identifier)) {
    return false;
  }
  const tokens = identifier.match(/[A-Za-z]+/g) ?? [];
  const isPronounceable = (word: string): boolean =>
    word.length <= 4 || (/[aeiouy]/i.test(word) && !/[^aeiouy]{5}|q[^ul]/i.test(word));
  const isWords = (token: string): boolean => {
    const humps = token.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)!;
    if (humps.length === 1) return isPronounceable(token);
    // A hash changes case at random, which leaves short humps and ones with no vowel.
    const isWord = (hump: string): boolean => hump.length > 2 && /[aeiouy]|^btn$/i.test(hump);
    return humps.every(isPronounceable) && humps.some(isWord) && token.length / humps.length > 2.4;
  };
  return tokens.some((token) => token.length > 1) && tokens.every(isWords);
}
