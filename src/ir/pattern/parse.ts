/** Reads the structure of a JavaScript regular expression. What one character or anchor means is left to RegExp. */
export type Term =
  | { kind: 'character' | 'anchor'; test: RegExp }
  | { kind: 'group'; options: Term[][]; isResult: boolean }
  | { kind: 'look'; body: Term; isBehind: boolean; isNegated: boolean }
  | { kind: 'repeat'; body: Term; min: number; max: number; isLazy: boolean; holdsResult: boolean };

const OPENING = /\((?:\?(?:<?[=!]|<[^>]*>|:))?/y;
const ANCHOR = /[$^]|\\[bB]/y;
const BACK_REFERENCE = /\\(?:[1-9]|k<)/y;
const BAD_CONTROL_ESCAPE = /\\c(?![a-z])/iy;
const REPEAT = /(?:([*+?])|\{(\d+)(,?)(\d*)\})(\??)/y;
const CHARACTER = /\[(?:\\.|[^\]\\])*\]|\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|c.|0[0-7]{0,2}|.)|./sy;
const UNICODE_CHARACTER = /\\[pPu]\{[^}]*\}|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|[^\\[]/uy;

export function refuse(reason: string): never {
  throw new SyntaxError(`the pattern cannot be used: ${reason}`);
}

/** The term whose one `isResult` group is the pattern's first group, or else all of it. Throws if it is invalid. */
export function parsePattern(source: string, flags: string): Term {
  const { unicode } = new RegExp(source, flags);
  let at = 0;
  let hasResult = false;

  function take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = at;
    const found = token.exec(source);
    if (found) at = token.lastIndex;
    return found;
  }

  function options(): Term[][] {
    const all: Term[][] = [[]];
    while (at < source.length && !take(/\)/y)) {
      if (take(/\|/y)) all.push([]);
      else all.at(-1)!.push(repeated());
    }
    return all;
  }

  function repeated(): Term {
    const hadResult = hasResult;
    const body = atom();
    const [repeat, sign, least, comma, most, lazy] = take(REPEAT) ?? [];
    if (!repeat) return body;
    const min = Number(least ?? sign === '+');
    const max = sign === '?' ? 1 : sign || (comma && !most) ? Infinity : Number(most || min);
    return { kind: 'repeat', body, min, max, isLazy: Boolean(lazy), holdsResult: hasResult && !hadResult };
  }

  function group(opening: string): Term {
    if (source[at] === '?') refuse('only (?i), (?m) and (?s) at its very start can set flags');
    const hadResult = hasResult;
    const isResult = !hadResult && /[(>]$/.test(opening);
    hasResult ||= isResult;
    const body: Term = { kind: 'group', options: options(), isResult };
    if (!/[=!]$/.test(opening)) return body;
    if (hasResult && !hadResult) refuse('its first group is inside a look-ahead or look-behind');
    return { kind: 'look', body, isBehind: opening.includes('<'), isNegated: opening.endsWith('!') };
  }

  function atom(): Term {
    const opening = take(OPENING);
    if (opening) return group(opening[0]);
    if (take(BACK_REFERENCE)) refuse('a back-reference cannot be matched in linear time');
    if (take(BAD_CONTROL_ESCAPE)) refuse('\\c needs a letter after it');
    const anchor = take(ANCHOR);
    const [text] = anchor ?? ((unicode && take(UNICODE_CHARACTER)) || take(CHARACTER)!);
    return { kind: anchor ? 'anchor' : 'character', test: new RegExp(text, `${flags}y`) };
  }

  return { kind: 'group', options: options(), isResult: !hasResult };
}
