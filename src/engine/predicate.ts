import { expand } from '../ir/template';
import type { Args, Part, Predicate } from '../ir/types';

const NEEDS_CLEANING = /[^!-~ ]| {2}/;

/** A predicate with its arguments filled in. */
export class Test {
  readonly value: string;
  readonly #wanted: string;
  readonly #whole: string;

  constructor(
    readonly predicate: Predicate,
    args: Args,
  ) {
    this.value = expand(predicate.value, args);
    const wanted = this.#clean(this.value);
    const isText = predicate.extractor.kind !== 'attr';
    this.#whole = isText ? wanted.trim() : wanted;
    this.#wanted = isText && predicate.op === '^=' ? wanted.trimStart() : wanted;
  }

  #clean(text: string): string {
    if (NEEDS_CLEANING.test(text)) {
      text = (this.predicate.extractor.kind === 'attr' ? text : text.replace(/\s+/g, ' ')).normalize();
    }
    return this.predicate.ci ? text.toLowerCase() : text;
  }

  /** How well a value fits: 0 for not at all, 1 for in part, 2 for outright. */
  grade(value: string): number {
    const { op, extractor } = this.predicate;
    const text = this.#clean(value);
    if (op !== '=' && !this.#wanted) return 1;
    if ((extractor.kind === 'attr' ? text : text.trim()) === this.#whole) return 2;
    return op !== '=' && (op === '^=' ? text.startsWith(this.#wanted) : text.includes(this.#wanted)) ? 1 : 0;
  }

  /** A test on text of any case that keeps every element that could pass, where one exists. */
  sieve(): ((text: string) => boolean) | undefined {
    const { kind, refine } = this.predicate.extractor;
    // One ASCII word is the same in either Unicode form, and whatever the white space around it.
    const word = this.#whole.toUpperCase().split(' ').at(-1)!;
    if (kind !== 'text' || refine || !/^[!-~]+$/.test(this.#whole.replaceAll(' ', ''))) return undefined;
    return (text) => text.toUpperCase().includes(word);
  }

  /** An attribute selector that keeps every element that could pass, or '' if there is none. */
  prefilter(): string {
    const { extractor, op, ci } = this.predicate;
    const isPlainAttribute = extractor.kind === 'attr' && !extractor.within && !extractor.refine;
    // Only plain ASCII reads the same in CSS, with no escapes and in either Unicode form.
    if (!isPlainAttribute || !/^[a-z][a-z\d_-]*$/.test(extractor.attr!) || !/^[ !#-[\]-~]+$/.test(this.value))
      return '';
    return `[${extractor.attr}${op}"${this.value}"${ci ? ' i' : ''}]`;
  }
}

export const testsOf = (part: Part, args: Args): Test[] =>
  part.preds?.map((predicate) => new Test(predicate, args)) ?? [];
