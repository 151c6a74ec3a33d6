import { LIMITS } from './limits';

const POSIX_CLASSES: Record<string, string> = {
  alnum: '0-9A-Za-z',
  alpha: 'A-Za-z',
  ascii: '\\x00-\\x7F',
  blank: '\\t ',
  cntrl: '\\x00-\\x1F\\x7F',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-\\/:-@\\[-`{-~',
  space: '\\t-\\r ',
  upper: 'A-Z',
  word: '\\w',
  xdigit: '0-9A-Fa-f',
};

const RE2_SYNTAX = /\\Q(.*?)(?:\\E|$)|\\([pP])(?:\{(\^?)(\w+)\}|(\w))|\\x\{(\w+)\}|\\.|\(\?P<|\[:(\w+):\]/gs;

/** Spells a pattern written for RE2, as corpora are, the way JavaScript needs it. */
export function translatePattern(written: string): { pattern: string; flags?: string } {
  const [prefix = '', inline = ''] = /^\(\?([ims]+)\)/.exec(written) ?? [];
  const unicode = /\\[pP]|\\x\{|[\uD800-\uDBFF]/.test(written);
  const pattern = written
    .slice(prefix.length)
    .replace(RE2_SYNTAX, (token, ...[literal, p, not, long, short, hex, posix]: (string | undefined)[]) => {
      if (literal !== undefined) return literal.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&');
      if (hex) return `\\u{${hex}}`;
      if (posix) return Object.hasOwn(POSIX_CLASSES, posix) ? POSIX_CLASSES[posix]! : token;
      if (p) {
        const name = (long ?? short)!;
        return `\\${(p === 'P') === !not ? 'P' : 'p'}{${name.length > 2 && name !== 'Any' ? 'Script=' : ''}${name}}`;
      }
      // With the u flag, only syntax characters may be escaped.
      if (unicode && /^\\[ !"#%&',:;<=>@_`~-]/.test(token)) return `\\x${token.charCodeAt(1).toString(16)}`;
      return { '(?P<': '(?<', '\\A': '(?<![^])', '\\z': '(?![^])' }[token] ?? token;
    });
  const flags = [...new Set(inline + (unicode ? 'u' : ''))].sort().join('');
  return flags ? { pattern, flags } : { pattern };
}

/** An atom or a bracket, then the least and the most of any repeat. */
const TOKEN =
  /(\\[pPu]\{[^}]*\}|\\u\w{4}|\\x\w\w|\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|<[^>]*>|:))?|.)(?:([*+?])|\{(\d+)(,?)(\d*)\})?\??/gsu;

/** A repeat up to this is cheap enough whatever it repeats. */
const FEW = 4;

interface Group {
  /** For each alternative, the atoms that it can start with. */
  starts: string[][];
  /** For each alternative, the plain text that it begins with. */
  words: string[];
  /** Whether the alternative being read has had more than plain text. */
  isPastWord: boolean;
  /** Whether the alternative being read has had an atom that cannot be left out. */
  started: boolean;
  /** The atoms in it that repeat a varying number of times. */
  varying: string[];
  unbounded: boolean;
  /** Two of its alternatives, at any depth, can start alike. */
  forked: boolean;
  /** How often the counted repeats in it repeat their innermost group. */
  count: number;
}

const newGroup = (): Group => ({
  starts: [[]],
  words: [''],
  isPastWord: false,
  started: false,
  varying: [],
  unbounded: false,
  forked: false,
  count: 1,
});

const oneBeginsAnother = (words: string[]): boolean =>
  words.toSorted().some((word, at, sorted) => sorted[at + 1]?.startsWith(word));

/** Three repeats of one thing in a row, such as `.*.*.*`. Each multiplies the time by the text's length. */
const STACKED_REPEATS = /(?<!\\)(\\?[^\\()[\]]|\[[^[\]]*\])(?:[*+]\??[()]*\1){2}[*+]/;

/** Finds a repeated group that can match one text in many ways, which takes exponential time to rule out. */
function backtrackingProblem(pattern: string, flags: string): string | undefined {
  const alphabet = [
    ...new Set([...Array.from({ length: 256 }, (_, i) => String.fromCharCode(i)), ...pattern]),
  ];
  const overlap = (sets: string[][]): boolean => {
    const tests = sets.map((atoms) => new RegExp(`^(?:${atoms.join('|')})$`, flags));
    return alphabet.some((character) => tests.filter((test) => test.test(character)).length > 1);
  };
  const stack = [newGroup()];
  for (const [, atom, sign, least, comma, most] of pattern.matchAll(TOKEN)) {
    const min = sign ? Number(sign === '+') : Number(least ?? 1);
    const max = sign === '?' ? 1 : sign || (comma && !most) ? Infinity : Number(most || min);
    if (atom![0] === '(') {
      stack.push(newGroup());
      continue;
    }
    const inner = atom === ')' ? stack.pop() : undefined;
    const group = stack.at(-1)!;
    if (atom === '|') {
      group.starts.push([]);
      group.words.push('');
      group.started = group.isPastWord = false;
      continue;
    }
    const starts = inner ? inner.starts.flat() : [atom!];
    if (inner) {
      inner.forked ||= oneBeginsAnother(inner.words) && overlap(inner.starts);
      const isMany = max > 1 && max * inner.count > FEW;
      if (max < Infinity) group.count = Math.max(group.count, max * inner.count);
      if (isMany && inner.unbounded)
        return 'it nests one unbounded repeat inside another, which can hang the page';
      if (isMany && (inner.forked || overlap([starts, inner.varying]))) {
        return 'it repeats a group that can match the same text in several ways, which can hang the page';
      }
      group.varying.push(...inner.varying);
      group.forked ||= inner.forked;
    }
    group.isPastWord ||= min !== 1 || max !== 1 || !/^[\w ,:;/-]$/.test(atom!);
    if (!group.isPastWord) group.words.push(group.words.pop() + atom!.toLowerCase());
    if (!group.started) group.starts.at(-1)!.push(...starts);
    group.started ||= min > 0;
    if (min !== max) group.varying.push(...starts);
    group.unbounded ||= max === Infinity || Boolean(inner?.unbounded);
  }
  return undefined;
}

/** Why a JavaScript pattern must not be run on a page's text. */
export function patternProblem(pattern: string, flags = ''): string | undefined {
  if (pattern.length > LIMITS.expressionLength)
    return `it is longer than ${LIMITS.expressionLength} characters`;
  if (/[^imsu]/.test(flags)) return 'its flags can only be i, m, s and u';
  if (/(?<!\\)\(\?[imsU-]+[:)]/.test(pattern))
    return 'only (?i), (?m) and (?s) at its very start can set flags';
  try {
    new RegExp(pattern, flags);
    if (STACKED_REPEATS.test(pattern))
      return 'it repeats one thing three times in a row, which can hang the page';
    // Otherwise only a group with a repeat after it can be at fault.
    return /\)[*+{]/.test(pattern) ? backtrackingProblem(pattern, flags) : undefined;
  } catch (error) {
    return (error as Error).message.split(': ').at(-1)!.toLowerCase();
  }
}
