/** A page may show a secret long after the run that was given it. */
import { isSecretName, mapTexts, MASK, maskerOf, TELLING_LENGTH, tellingSecrets } from './secrets';

/** What a text holds of a secret, where an excerpt was cut in the middle of it. */
function cutShortIn(text: string, secret: string): string[] {
  const head = secret.slice(0, TELLING_LENGTH);
  return text
    .split('…')
    .slice(0, -1)
    .flatMap((piece) => {
      let at = piece.indexOf(head);
      while (at >= 0 && !secret.startsWith(piece.slice(at))) at = piece.indexOf(head, at + 1);
      return at < 0 ? [] : [piece.slice(at)];
    });
}

/** A text of some data, with the name that it stands under. */
interface Leaf {
  text: string;
  name: string;
  part: 'value' | 'rows' | 'report';
}

function leavesOf(data: unknown, tool: string, name = '', part: Leaf['part'] = 'report'): Leaf[] {
  if (typeof data === 'string' || (typeof data === 'number' && part !== 'report'))
    return [{ text: String(data), name, part }];
  if (Array.isArray(data)) return data.flatMap((item) => leavesOf(item, tool, name, part));
  return Object.entries(data ?? {}).flatMap(([key, item]) => {
    if (part === 'report' && key === 'value') return leavesOf(item, tool, tool, 'value');
    if (part === 'report' && /^(id|layerId|guidance)$/.test(key)) return [];
    return leavesOf(item, tool, key, part === 'report' && /^(items|data)$/.test(key) ? 'rows' : part);
  });
}

const NEARBY_CHARACTERS = 30;
const SENTENCE_END = /[.?!]\s|\n/;

const speaksOfSecret = (words: string): boolean => isSecretName(words) || /(\b|_)code\b/i.test(words);

/** A short secret may be a year, a count or a user's name by chance, so its place has to show that it is not. */
function isShortSecretIn(
  { text, name, part }: Leaf,
  secret: string,
  mask: (text: string) => string,
): boolean {
  const pieces = mask(text.replaceAll(MASK, '')).split(MASK);
  if (pieces.length === 1) return false;
  const isWord = /^\p{L}+$/u.test(secret);
  const isWhole = !pieces.join('').trim();
  if (!isWord && secret.length >= 4 && (part === 'report' || (part === 'value' && isWhole))) return true;
  const before = pieces.slice(0, -1).map((one) => one.slice(-NEARBY_CHARACTERS).split(SENTENCE_END).at(-1)!);
  const after = pieces.slice(1).map((one) => one.slice(0, NEARBY_CHARACTERS).split(SENTENCE_END)[0]!);
  return [name, ...before, ...(isWord ? [] : after)].some(speaksOfSecret);
}

/** What there is to mask in some data. `tool` made it, and so names its `value`. */
export function earlierSecretsIn(data: unknown, earlier: string[], tool = ''): string[] {
  if (!earlier.length) return [];
  const json = JSON.stringify(data);
  let leaves: Leaf[] | undefined;
  const shown = tellingSecrets(earlier, 1).filter((secret) => {
    const mask = maskerOf([secret]);
    if (secret.length >= TELLING_LENGTH) return mask(json) !== json;
    return (leaves ??= leavesOf(data, tool)).some((leaf) => isShortSecretIn(leaf, secret, mask));
  });
  const long = tellingSecrets(earlier, TELLING_LENGTH);
  if (json.includes('…'))
    mapTexts(data, (text) => {
      shown.push(...long.flatMap((secret) => cutShortIn(text, secret)));
      return text;
    });
  return shown;
}

/** For any text of a page. Under four characters, a secret is masked only beside words that say what it is. */
export function pageMaskerOf(secrets: string[]): (text: string) => string {
  const telling = tellingSecrets(secrets);
  const maskTelling = maskerOf(telling);
  const tiny = tellingSecrets(secrets, 1)
    .filter((secret) => !telling.includes(secret))
    .map((secret) => ({ secret, mask: maskerOf([secret]) }));
  return (text) =>
    tiny
      .filter(({ secret, mask }) => isShortSecretIn({ text, name: '', part: 'rows' }, secret, mask))
      .reduce((masked, { mask }) => mask(masked), maskTelling(text));
}
