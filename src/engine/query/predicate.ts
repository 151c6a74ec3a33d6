import { expand } from '../../ir/template';
import type { Args, Part, Predicate } from '../../ir/types';

const NEEDS_CLEANING = /[^!-~ ]| {2}/;

/** A predicate with its arguments filled in. */
export interface Test extends Predicate {
  /** How well a value fits: 0 for not at all, 1 for in part, 2 for outright. */
  grade(value: string): number;
}

function toTest(predicate: Predicate, args: Args): Test {
  const { op, ci, extractor } = predicate;
  const isText = extractor.kind !== 'attr';
  const clean = (text: string): string => {
    if (NEEDS_CLEANING.test(text)) text = (isText ? text.replace(/\s+/g, ' ') : text).normalize();
    return ci ? text.toLowerCase() : text;
  };
  const trimmed = (text: string): string => (isText ? text.trim() : text);
  const value = expand(predicate.value, args);
  const wanted = isText && op === '^=' ? clean(value).trimStart() : clean(value);
  return {
    ...predicate,
    value,
    grade(given) {
      const text = clean(given);
      if (op !== '=' && !wanted) return 1;
      if (trimmed(text) === trimmed(wanted)) return 2;
      return +(
        op !== '=' &&
        (op === '^=' ? (isText ? text.trimStart() : text).startsWith(wanted) : text.includes(wanted))
      );
    },
  };
}

export const testsOf = (part: Part, args: Args): Test[] =>
  part.preds?.map((predicate) => toTest(predicate, args)) ?? [];

/** A test on text of any case that keeps every element that could pass, where one exists. */
export function sieveOf({ extractor, value }: Test): ((text: string) => boolean) | undefined {
  if (extractor.kind !== 'text' || extractor.refine || !/^[!-~\s]+$/.test(value)) return undefined;
  // One ASCII word is the same in either Unicode form, and whatever the white space around it.
  const word = value.trim().toUpperCase().split(/\s/).at(-1)!;
  return (text) => text.toUpperCase().includes(word);
}

/** An attribute selector that keeps every element that could pass, or '' if there is none. */
export function prefilterOf({ extractor, op, ci, value }: Test): string {
  const isPlainAttribute = extractor.kind === 'attr' && !extractor.within && !extractor.refine;
  // Only plain ASCII reads the same in CSS, with no escapes and in either Unicode form.
  if (!isPlainAttribute || !/^[a-z][a-z\d_-]*$/.test(extractor.attr!) || !/^[ !#-[\]-~]+$/.test(value))
    return '';
  return `[${extractor.attr}${op}"${value}"${ci ? ' i' : ''}]`;
}
