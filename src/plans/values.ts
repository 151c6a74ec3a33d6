/** Fills in a plan's placeholders during one run of it. */
import { parsePlaceholder, PLAN_PLACEHOLDER, type Placeholder } from '../compiler/plan/placeholders';
import { mapTexts, MASK } from '../ir/secrets';
import { spell } from '../ir/template';
import type { Envelope, Scalar } from '../ir/types';
import { valueAt } from './judge';

/** A placeholder has nothing to stand for. */
export class NoValue extends Error {}

const LETTERS = 'bcdfghjkmnpqrstvwxz';
const DIGITS = '123456789';

const randomText = (alphabet: string, length: number): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(length)), (n) => alphabet[n % alphabet.length]).join('');

export function textsIn(data: unknown): string[] {
  const texts: string[] = [];
  mapTexts(data, (text) => (texts.push(text), text));
  return texts;
}

export class Values {
  readonly results = new Map<string, Envelope>();
  readonly #fresh = { unique: randomText(LETTERS, 9), digits: randomText(DIGITS, 9), braces: '{{' };

  constructor(private readonly secrets: Record<string, string>) {}

  /** In one pass, so that a value that looks like a placeholder stays text. */
  fill<Data>(data: Data, write: (text: string) => string = String): Data {
    return mapTexts(data, (text) =>
      text.replace(PLAN_PLACEHOLDER, (written, inside: string) => {
        const placeholder = parsePlaceholder(inside);
        return placeholder ? write(this.#textOf(placeholder, written)) : written;
      }),
    );
  }

  #textOf(placeholder: Placeholder, written: string): string {
    if (placeholder.kind === 'secret') {
      if (Object.hasOwn(this.secrets, placeholder.name)) return this.secrets[placeholder.name]!;
      throw new NoValue(`${written} was not given`);
    }
    if (placeholder.kind !== 'steps') return this.#fresh[placeholder.kind];
    const value = valueAt(this.results.get(placeholder.id), placeholder.path) ?? '';
    if (value === '') throw new NoValue(`that step returned nothing for ${written}`);
    const text = spell(value as Scalar);
    if (text.includes(MASK)) throw new NoValue(`${written} holds a secret, which was masked`);
    return text;
  }
}
