/** Dates as a page writes them, in its own language, the browser's or English. */

export const ISO_DATE = /(\d{4})-(0[1-9]|1[0-2])-(\d\d)/;

const WORD = /\p{Script=Han}+|[\p{L}\p{M}]+/gu;
const vocabularies = new Map<string, Map<string, number>[]>();

/** The months by their long names and by their short ones, alone and beside a day. */
function monthNames(language: string): Map<string, number>[] {
  const languages = ['en', undefined, /^[a-z]{2,3}\b/.exec(language)?.[0]];
  const namesOf = (month: 'long' | 'short'): Map<string, number> => {
    const names = new Map<string, number>();
    for (const locale of languages)
      for (const day of [undefined, 'numeric'] as const) {
        const format = new Intl.DateTimeFormat(locale, { month, day, calendar: 'gregory' });
        for (let at = 0; at < 12; at++) {
          const { value } = format.formatToParts(new Date(2001, at)).find(({ type }) => type === 'month')!;
          if (!/\d/.test(value)) names.set(value.toLowerCase().match(WORD)![0], at);
        }
      }
    return names;
  };
  if (!vocabularies.has(language)) vocabularies.set(language, [namesOf('long'), namesOf('short')]);
  return vocabularies.get(language)!;
}

/** From 0. A short name may also be a weekday's, so a long one comes first. */
function namedMonth(text: string, language: string): number | undefined {
  const numbered = /(\d+) ?[月월]/.exec(text);
  const words = text.toLowerCase().match(WORD) ?? [];
  return numbered
    ? +numbered[1]! - 1
    : monthNames(language).flatMap((names) => words.flatMap((word) => names.get(word) ?? []))[0];
}

/** The first month that a text names, counted from the year 0. */
export function monthIn(text: string, language: string): number | undefined {
  const iso = ISO_DATE.exec(text);
  const year = /\d{4}/.exec(text)?.[0];
  const month = iso ? +iso[2]! - 1 : namedMonth(text, language);
  return year && month !== undefined ? +year * 12 + month : undefined;
}

/** Whether a text may be the date. Figures alone do not say which of them is the month. */
export function spellsDate(text: string, date: string, language: string): boolean {
  if (ISO_DATE.test(text)) return text.includes(date);
  const [year, month, day] = date.split('-').map(Number) as [number, number, number];
  const figures = (text.match(/\d+/g) ?? []).map(Number);
  const take = (figure: number): unknown =>
    figures.includes(figure) && figures.splice(figures.indexOf(figure), 1);
  const named = namedMonth(text, language);
  const hasMonth = named === undefined ? take(month) : named === month - 1;
  // A date in words may do without its year.
  return Boolean(
    hasMonth && take(day) && (take(year) || take(year % 100) || (named !== undefined && !figures.length)),
  );
}
