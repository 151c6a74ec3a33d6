import { compilePattern } from '../ir/pattern/automaton';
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

/** Why a JavaScript pattern cannot be run on a page's text. */
export function patternProblem(pattern: string, flags = ''): string | undefined {
  if (pattern.length > LIMITS.expressionLength)
    return `it is longer than ${LIMITS.expressionLength} characters`;
  if (/[^imsu]/.test(flags)) return 'its flags can only be i, m, s and u';
  if (/(?<!\\)\(\?[imsU-]+[:)]/.test(pattern))
    return 'only (?i), (?m) and (?s) at its very start can set flags';
  try {
    compilePattern(pattern, flags);
    return undefined;
  } catch (error) {
    return (error as Error).message.split(': ').at(-1)!.toLowerCase();
  }
}
