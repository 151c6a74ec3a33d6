/** A dash is a minus sign if it touches the amount and follows no word, or if it opens the value. */
const MINUS_BEFORE_AMOUNT =
  /(?:(?<![\p{L}\p{N}])[-–]|(?:^|: ?)[-–] |− ?)(?:(?:[A-Z]{3}|[A-Z]{0,2}\p{Sc}) ?)?\.?$/u;

/** The digits and dots of a text, after a `-` if its first number is negative. */
export function numberText(text: string): string {
  const firstDigit = text.search(/\d/);
  const isNegative = firstDigit > 0 && MINUS_BEFORE_AMOUNT.test(text.slice(0, firstDigit));
  return (isNegative ? '-' : '') + text.replace(/[^\d.]/g, '');
}
