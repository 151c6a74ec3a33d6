/** A property as a number, a boolean or an address. */
import { numberIn } from '../../ir/number-text';
import type { Extractor, Field, Scalar } from '../../ir/types';
import { closest, matches } from '../dom';

const YES = /^(true|yes|y|on|1|ja|oui|s[iíì]|sim|[✓✔☑✅]\ufe0f?)$/iu;
const NO = /^(false|no|n|off|0|nein|non|nee|não|[✗✘✕✖☐❌]\ufe0f?)$/iu;

/** That transform drops the commas, and `1.234,50` needs its own. */
export const withSeparators = ({ each, refine, ...rest }: Extractor): Extractor => ({
  ...rest,
  each: each && withSeparators(each),
  refine: refine?.filter((step) => !('transform' in step && step.transform === 'number')),
});

function languageOf(element: Element, { kind, within }: Extractor, text: string): string | undefined {
  const subject = (within && element.querySelector(`:scope ${within}`)) || element;
  if (kind === 'state' && matches(subject, '[type=number],[type=range],meter,progress')) return 'en';
  const language = closest(subject, (above) => matches(above, '[lang]'))?.getAttribute('lang') ?? '';
  // An attribute may be written for a person or for a script, which can differ on `1.234`.
  return kind === 'attr' && /^-?\d+\.\d+$/.test(text) && numberIn(text, language) !== +text ? '' : language;
}

/** Null if it cannot be read without guessing. */
export function typed(
  text: string,
  element: Element,
  type: Field['type'],
  extractor: Extractor,
): Scalar | null {
  const source = extractor.each ? { ...extractor.each, within: extractor.within } : extractor;
  if (type === 'number') return numberIn(text, languageOf(element, source, text));
  if (type === 'boolean') return YES.test(text) || text === source.attr || (NO.test(text) ? false : null);
  // Any word at all is a relative address.
  const isAddress = source.kind === 'attr' || /^(\/|\w+:\/\/|mailto:|tel:)\S*$/.test(text);
  const url = isAddress && URL.parse(text, element.baseURI);
  return url && url.protocol !== 'javascript:' ? url.href : null;
}
