import { isTraversal, parse, type Selector } from 'css-what';
import { quote } from './diagnostics/report';
import { LIMITS } from './limits';

const PSEUDO_CLASSES = new Set(
  `active active-view-transition active-view-transition-type any-link autofill blank buffering checked
  closed corner-present current decrement default defined dir disabled double-button empty enabled end
  first-child first-of-type focus focus-visible focus-within fullscreen future granted has has-slotted
  heading horizontal host host-context hover in-range increment indeterminate interest-source
  interest-target invalid is lang last-child last-of-type link local-link modal muted navigation-source
  no-button not nth-child nth-last-child nth-last-of-type nth-of-type only-child only-of-type open
  optional out-of-range past paused picture-in-picture placeholder-shown playing popover-open read-only
  read-write required root scope seeking single-button stalled start state target target-after
  target-before target-current target-within tool-form-active tool-submit-active unbounded user-invalid
  user-valid valid vertical visited volume-locked where window-inactive xr-overlay`.split(/\s+/),
);

const NEEDS_ARGUMENT = /^(?:not|is|where|has|lang|dir|state|nth-.*)$/;
const NTH = /^\s*(?:odd|even|[+-]?\d+|[+-]?\d*n(?:\s*[+-]\s*\d+)?)(?:\s+of\s.+|\s*)$/is;
const STRINGS_AND_ESCAPES = /\\(?:[\da-f]{1,6}\s?|.)|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\*.*?\*\//gis;

/** Mistakes that the parser lets through and browsers refuse. Strings and escapes are blanked first. */
const TEXT_PROBLEMS: [RegExp, string][] = [
  [/^\(*\.?\//, 'it looks like XPath'],
  [/[\u00A0\u2000-\u200B]/, 'it holds a no-break or other special space'],
  [/[‘’“”]/, 'it holds curly quotes'],
  [/\{\{/, 'a selector cannot hold {{params}}; use a property, and a predicate in the query'],
  [/>>/, 'CSS has no ">>"; selectors cross shadow roots by themselves'],
  [/!=/, 'CSS has no "!="; use :not([name="value"])'],
  [/^[^[]*=/, 'an attribute test needs [ ], and YAML needs quotes around a value that starts with "["'],
  [
    /=\s*(?!\s|(?:""|(?:--|-?[a-z_\u0080-\uFFFF])[\w\u0080-\uFFFF-]*)\s*(?:[is]\s*)?(?:\]|$))/i,
    'an attribute value that is not a plain word needs quotes',
  ],
  [/[.#]-?\d/, 'a class or id that starts with a digit must be escaped, or written as [id="…"]'],
  [/[^\w\s\u0080-\uFFFF"#()*+,.:=>[\]^$|~-]|[.#:][\s.#,)[]/, 'it holds a character that must be escaped'],
];

function tokenProblem(token: Selector, previous: Selector | undefined): string | undefined {
  if (token.type === 'pseudo-element') return `::${token.name} is not an element that a tool can reach`;
  if (token.type === 'column-combinator') return 'browsers have no "||"';
  if (token.type === 'tag' || token.type === 'universal') {
    const isMisplaced = previous && !isTraversal(previous);
    if (isMisplaced || (token.type === 'tag' && /^(?:[^\w\u0080-\uFFFF-]|\d)/.test(token.name))) {
      return `${quote(token.type === 'tag' ? token.name : '*')} cannot be an element name here`;
    }
  }
  if (token.type !== 'pseudo' || token.name.startsWith('-webkit-')) return undefined;
  const { name, data } = token;
  if (!PSEUDO_CLASSES.has(name)) return `browsers have no pseudo-class :${name}`;
  if (Array.isArray(data)) return listProblem(data, name === 'has');
  if (data === null ? NEEDS_ARGUMENT.test(name) : name.startsWith('nth-') && !NTH.test(data)) {
    return `:${name}() needs a valid argument`;
  }
  return undefined;
}

function listProblem(list: Selector[][], relative: boolean): string | undefined {
  for (const tokens of list) {
    if (!relative && isTraversal(tokens[0]!))
      return 'only the selector of a child can start with a combinator';
    if (isTraversal(tokens.at(-1)!)) return 'it ends with a combinator';
    const problem = tokens.map((token, i) => tokenProblem(token, tokens[i - 1])).find(Boolean);
    if (problem) return problem;
  }
  return undefined;
}

/** Why a browser would refuse a selector list. A `relative` one may start with a combinator. */
export function selectorProblem(selector: string, relative: boolean): string | undefined {
  const blanked = selector.replace(STRINGS_AND_ESCAPES, (text) => ({ '\\': '_', '/': '' })[text[0]!] ?? '""');
  if (!blanked.trim()) return 'it is empty';
  if (blanked.split('(').length > LIMITS.nesting * 10) return 'it has too many parentheses';
  const known = TEXT_PROBLEMS.find(([pattern]) => pattern.test(blanked));
  if (known) return known[1];
  try {
    // The parser trips over a comment between two spaces.
    const bare = selector.replace(STRINGS_AND_ESCAPES, (text) => (text[0] === '/' ? '' : text));
    return listProblem(parse(bare), relative);
  } catch (error) {
    return (error as Error).message.slice(0, 120).replace(/^./, (first) => first.toLowerCase());
  }
}
