/** A dash is a minus sign if it touches the amount and follows no word, or if it opens the value. */
const MINUS_BEFORE_AMOUNT =
  /(?:(?<![\p{L}\p{N}])[-–]|(?:^|: ?)[-–] |− ?)(?:(?:[A-Z]{3}|[A-Z]{0,2}\p{Sc}) ?)?\.?$/u;

/** The digits and dots of a text, after a `-` if its first number is negative. */
export function numberText(text: string): string {
  const firstDigit = text.search(/\d/);
  const isNegative = firstDigit > 0 && MINUS_BEFORE_AMOUNT.test(text.slice(0, firstDigit));
  return (isNegative ? '-' : '') + text.replace(/[^\d.]/g, '');
}

/** Arabic, Persian and full-width digits. The last four bits of each are its value. */
const OTHER_DIGITS = /[٠-٩۰-۹０-９]/g;
/** One number, and the words around it. A superscript is part of a unit. */
const ONE_NUMBER = /^(\P{N}*?)((?:(?<![\p{L}.,])[.,])?\d(?:[\d.,'’\s]*\d)?)((?:\P{N}|(?<=\p{L})[²³])*)$/u;
/** `1.2k`, `3 million`, `99+` and `5 CR` are not the number that they hold. */
const SCALED =
  /^(?:[mbTL]|\s?(?:[kKM]|bn|mn|mi[lo]|[mMbB]illi\w+|thousand|Mio|Mrd|Tsd|тыс|млн|lakh|crore|[CD][Rr]))(?!\p{L})|^\s?[+万萬億亿千만]/u;
const SPELLING = /^(\d*|[1-9]\d{0,2}([.,'’\s])(?:\d{2,3}\2)*\d{3})(?:(?!\2\d)[.,](\d+))?$/;

function decimalMarkOf(language: string): string | undefined {
  try {
    return Intl.NumberFormat.supportedLocalesOf(language)[0] && (1.5).toLocaleString(language)[1];
  } catch {
    return undefined;
  }
}

/** The one number in a text, or null if that takes a guess. `language` settles what `1,234` and `1.234` mean. */
export function numberIn(text: string, language = ''): number | null {
  const plain = text
    .replace(OTHER_DIGITS, (digit) => `${digit.charCodeAt(0) & 15}`)
    .replace(/[\u200e\u200f]/g, '');
  const [, before = '', digits, after = ''] = ONE_NUMBER.exec(plain.trim()) ?? [];
  if (!digits || SCALED.test(after) || /[<>≤≥]\s?\p{Sc}?$/u.test(before)) return null;

  let [, whole, , fraction] = SPELLING.exec(digits) ?? [];
  const mark = /^[1-9]\d{0,2}([.,])\d{3}$/.exec(digits)?.[1];
  if (mark) {
    const decimalMark = decimalMarkOf(language) ?? (mark === ',' && /[$£¥₹]$/.test(before) && '.');
    if (!decimalMark) return null;
    [whole, fraction] = mark === decimalMark ? digits.split(mark) : [digits];
  }
  if (whole === undefined) return null;

  const isBracketed = /^\p{Sc}?\s?\(\P{L}*$/u.test(before) && /^\P{L}*\)/u.test(after);
  // Accountants bracket a loss, and everyone else a count.
  if (isBracketed && !/\p{Sc}/u.test(plain) && (!fraction || after.includes('%'))) return null;
  const isNegative = isBracketed || MINUS_BEFORE_AMOUNT.test(before) || /^[-−]\s?\p{Sc}?$/u.test(after);
  const size = Number(`${whole.replace(/\D/g, '')}.${fraction ?? 0}`);
  return size > Number.MAX_SAFE_INTEGER ? null : isNegative ? 0 - size : size;
}
