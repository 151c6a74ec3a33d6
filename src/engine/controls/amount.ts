/** Sums of money and other quantities, however they are spelt. */

/** Units, whole digits with or without groups, a fraction, units. A lone point is a decimal point. */
const AMOUNT =
  /^\D*?([1-9]\d{0,2}(?!\.\d{3}\D*$)([\s,.'’])(?:\d{2,3}\2)*\d{3}|\d*)(?:(?<!\p{L})(?!\2\d)[.,](\d*?)0*)?\D*$/u;
const NEGATIVE = /^\D*(?<!\p{L})[-−–]|\d-$|^\D*\(.*\)\D*$/u;

/** The value in plain digits, as text so that no length of it is rounded. */
export function amountOf(text: string): string | undefined {
  const [, whole, , fraction] = AMOUNT.exec(text) ?? [];
  if (whole === undefined || !/\d/.test(text)) return undefined;
  return (
    (NEGATIVE.test(text) ? '-' : '') + BigInt(whole.replace(/\D/g, '')) + (fraction ? `.${fraction}` : '')
  );
}
