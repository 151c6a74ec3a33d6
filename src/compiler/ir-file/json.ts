import { HOLDS_NUL } from '../decode';
import { LIMITS } from '../limits';
import type { SourceFile, Span } from '../source';

export type JsonPath = PropertyKey[];

/** Calls `visit` at the start of each value of valid JSON, until it returns true. `key` is the last one met. */
export function scan(
  text: string,
  visit: (path: JsonPath, start: number, end: number, key: [start: number, end: number]) => boolean,
): void {
  let key: [number, number] = [0, 0];
  const path: JsonPath = [];
  const tokens = /["[\]{},]|[^\s"[\]{},:]+/g;
  let expectsKey = false;
  for (let match; (match = tokens.exec(text));) {
    const { 0: token, index } = match;
    if (token === '"') {
      while (tokens.lastIndex < text.length && text[tokens.lastIndex] !== '"') {
        tokens.lastIndex += text[tokens.lastIndex] === '\\' ? 2 : 1;
      }
      tokens.lastIndex++;
    }
    const last = path.at(-1);
    if (token === ']' || token === '}') path.pop();
    else if (token === ',') {
      if (typeof last === 'number') path[path.length - 1] = last + 1;
    } else if (expectsKey) {
      key = [index, tokens.lastIndex];
      path[path.length - 1] = JSON.parse(text.slice(...key));
    } else if (visit(path, index, tokens.lastIndex, key)) return;
    if (token === '[' || token === '{') path.push(token === '[' ? 0 : '');
    expectsKey = token === '{' || (token === ',' && typeof last === 'string');
  }
}

/** Where each of these values is or, if it is missing, the nearest value that should hold it. */
export function locate(file: SourceFile, paths: JsonPath[]): Span[] {
  if (!paths.length) return [];
  const prefixes = (path: JsonPath): string[] => ['', ...path.map((_, i) => path.slice(0, i + 1).join('\0'))];
  const spans = new Map<string, Span | undefined>(paths.flatMap(prefixes).map((key) => [key, undefined]));
  scan(file.text, (path, start, end) => {
    const key = path.join('\0');
    if (spans.has(key)) spans.set(key, file.span(start, end));
    return false;
  });
  return paths.map((path) =>
    prefixes(path)
      .map((key) => spans.get(key))
      .findLast(Boolean)!,
  );
}

/** The first value that is nested past the limit. */
export function tooDeep(file: SourceFile): Span | undefined {
  let found: Span | undefined;
  scan(file.text, (path, start, end) => {
    if (path.length > LIMITS.nesting) found = file.span(start, end);
    return Boolean(found);
  });
  return found;
}

/** V8 tells where JSON went wrong by a position, or by quoting the ten characters on each side. */
function syntaxErrorOffset(text: string, { message }: Error): number {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position) return Number(position);
  const [, token, cut, context] = /^Unexpected token '(.)', (\.\.\.)?"(.*)"/s.exec(message) ?? [];
  if (context === undefined) return message.includes('end of JSON') ? text.trimEnd().length : 0;
  return Math.max(cut ? text.indexOf(context) + 10 : context.indexOf(token!), 0);
}

/** A file's data, or where and why it is not JSON. `refusal` begins the message. */
export function parseJson(
  file: SourceFile,
  refusal: string,
): { json: unknown } | { at: Span; message: string } {
  try {
    return { json: JSON.parse(file.text) };
  } catch (error) {
    const at = syntaxErrorOffset(file.text, error as Error);
    const cause = (error as Error).message.replace(/(?: in JSON)? at position .*|, (?:\.\.\.)?".*/s, '');
    return {
      at: file.span(at, Math.min(at + 1, file.text.length)),
      message: file.text.includes('\0') ? HOLDS_NUL : `${refusal}: ${cause}`,
    };
  }
}

export const TOO_DEEP = `the JSON is nested more than ${LIMITS.nesting} levels deep`;
