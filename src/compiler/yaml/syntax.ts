import { Composer, Lexer, Parser, visit, type Document, type YAMLError } from 'yaml';
import { HOLDS_NUL } from '../decode';
import type { Code } from '../diagnostics/codes';
import { LIMITS } from '../limits';

interface SyntaxProblem {
  /** Absent for an ordinary parse error, whose code depends on the kind of file. */
  code?: Code;
  start: number;
  end: number;
  message: string;
}

/** As much of a file's first document as could be read, and the first thing wrong with the file. */
export interface Parsed {
  document?: Document.Parsed;
  problem?: SyntaxProblem;
}

const ODD_SPACE = /[\u00A0\u2000-\u200B\u202F\u3000]/;
/** In the indentation, around a key's colon, after a `{`, or at the end of a line. */
const STRUCTURAL_ODD_SPACE = new RegExp(
  String.raw`(?:^[ \t-]*(?:[\w$]+: *)?|\{ *(?:\w+: *)?)_|_(?= *$)`.replaceAll('_', ODD_SPACE.source),
);

const problemAt = (start: number, length: number, message: string, code?: Code): SyntaxProblem => ({
  code,
  start,
  end: start + length,
  message,
});

/** To YAML a no-break space is a letter, so one in the indentation silently changes the structure. */
function oddSpace(text: string, document: Document.Parsed | undefined): SyntaxProblem | undefined {
  if (!ODD_SPACE.test(text)) return undefined;
  const isQuoted = new Uint8Array(text.length);
  visit(document ?? null, {
    Scalar(_, { type, range }) {
      if (type !== 'PLAIN' && range) isQuoted.fill(1, range[0], range[1]);
    },
  });
  for (const { index, 0: line } of text.matchAll(/^.+/gm)) {
    const content = line.replace(/(^|[ \t])#.*/, '');
    const match = STRUCTURAL_ODD_SPACE.exec(content);
    const at = match && match.index + match[0].length - 1;
    if (at === null || isQuoted[index + at]) continue;
    const codePoint = line.charCodeAt(at).toString(16).toUpperCase().padStart(4, '0');
    const name = codePoint === '00A0' ? 'a no-break space' : 'a special space';
    return problemAt(index + at, 1, `${name} (U+${codePoint}) stands where YAML needs an ordinary space`);
  }
  return undefined;
}

/** What people usually did when a line with this in it fails to parse. */
const LINE_CAUSES: [RegExp, string, Code?][] = [
  [/(?<=^ *)\t+/, 'a tab is used for indentation; YAML allows only spaces'],
  [/(?<=^ *)(?:```|~~~).*/, 'a Markdown code fence was pasted with the YAML; remove this line'],
  [/^(?:<{7}|={7}|>{7}).*/, 'a merge conflict marker is left in the file'],
  [
    /(?<=^[^"']*)\{\{[^{}]*\}\}/,
    'a value with {{…}} in it needs quotes here, or YAML reads the braces as a mapping',
    'yaml.unquoted-template',
  ],
  [/(?<=\{[^"']*\w)\[/, 'inside { }, a value with [ ] in it needs quotes'],
  [/(?<=^[ -]*\w+: +[^\s"'{[][^"']*): /, 'a value with ": " in it needs quotes'],
  [/(?<=^[ -]*\w+):(?=[^\s/])/, 'a space is missing after this colon'],
];

function explain(text: string, { pos: [start, end], message }: YAMLError): SyntaxProblem {
  const lineStart = text.slice(0, start).lastIndexOf('\n') + 1;
  const lines = text.slice(lineStart, Math.max(end, start) + 200).split('\n');
  const spanned = text.slice(start, end).split('\n').length;
  let at = lineStart;
  for (const line of lines.slice(0, Math.min(spanned, 3))) {
    for (const [pattern, cause, code] of LINE_CAUSES) {
      const match = pattern.exec(line.slice(0, 300).trimEnd());
      if (match) return problemAt(at + match.index, match[0].length, cause, code);
    }
    at += line.length + 1;
  }
  return { start, end, message: `YAML parse failed: ${message}` };
}

export function parseYaml(text: string): Parsed {
  const binary = text.indexOf('\0');
  if (binary >= 0) return { problem: problemAt(binary, 1, HOLDS_NUL, 'file.encoding') };
  // The failsafe schema keeps `007` and `on` as written. Repeated keys are found later, in linear time.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false });
  const parser = new Parser();
  const tokens = [];
  let tooDeep: SyntaxProblem | undefined;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > LIMITS.nesting) {
      const message = `the YAML is nested more than ${LIMITS.nesting} levels deep`;
      tooDeep = problemAt(parser.offset - 1, 1, message, 'limit.exceeded');
    }
    // Past a stray token at the top, the library would only make an error of each one that follows.
    if (tooDeep || tokens.at(-1)?.type === 'error') break;
  }
  // The library makes an `Error` of every mistake, and their stack traces would be most of the work.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  const documents = [...composer.compose([...tokens, ...parser.end()], true, text.length)];
  Error.stackTraceLimit = stackTraceLimit;
  const [document, second] = documents.filter(
    ({ contents }) => contents && contents.range[1] > contents.range[0],
  );
  const [error] = documents.flatMap(({ errors }) => errors).sort((a, b) => a.pos[0] - b.pos[0]);
  // A mistake that is repeated on line after line also nests, and then it is the cause.
  if (tooDeep && !(error && text.slice(error.pos[0], tooDeep.start).includes('\n')))
    return { problem: tooDeep };
  const message =
    'a second YAML document starts here and would be ignored; remove the "---", or split the file';
  const problem =
    oddSpace(text, document) ??
    (error && explain(text, error)) ??
    (second && problemAt(second.range[0], 3, message));
  return { document, problem };
}
