import type { Predicate } from '../ir/types';
import { quote } from './diagnostics/report';
import { LIMITS } from './limits';

export interface QueryPredicate {
  property: string;
  op: Predicate['op'];
  /** Unquoted and unescaped. It may hold `{{params}}`. */
  value: string;
  ci?: boolean;
}

/** A query as it is written: names, not selectors. */
export interface QuerySyntax {
  parts: { name: string; predicates: QueryPredicate[] }[];
  index?: number;
}

/** With the offsets of each name, property and value in the text. */
export interface ParsedQuery extends QuerySyntax {
  parts: {
    name: string;
    offset: number;
    predicates: (QueryPredicate & { offset: number; valueOffset: number })[];
  }[];
}

interface QueryError {
  message: string;
  offset: number;
  length: number;
}

const NAME = /[\p{L}\p{N}_][\p{L}\p{M}\p{N}_-]*/uy;
const PROPERTY = /[\w-]+/y;
const SPACE = /\s*/y;
const OPERATOR = /[\^*]?=/y;
const QUOTED = /"(?:\\.|[^"\\])*"/sy;
const BARE = /[^\s\]]+/y;
const FLAG = /i/iy;
const INDEX = /\d{1,9}(?!\d)/y;

/** What people carry over from CSS. */
const HABITS: Record<string, string> = {
  '>': 'a query has no ">"; a space already means "inside, at any depth"',
  ',': 'a query has no ","; give one component several selectors instead',
  '.': 'a query names components, not CSS classes; declare a component with this selector',
  ':': 'a query has no pseudo-classes; use a predicate such as [state="on"], or #0 for the first match',
  '*': 'a query has no "*"; name a component',
  '[': 'a predicate must follow a component name, with no space before the "["',
  '{': '{{params}} can stand only in the value of a predicate',
};

class Scanner {
  at = 0;
  error?: QueryError;
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  get next(): string | undefined {
    return this.text[this.at];
  }

  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.text)?.[0];
    this.at += taken?.length ?? 0;
    return taken;
  }

  fail(message: string, offset = this.at, length = offset < this.text.length ? 1 : 0): undefined {
    this.error = { message, offset, length };
  }
}

function parsePredicate(scanner: Scanner): ParsedQuery['parts'][number]['predicates'][number] | undefined {
  const open = scanner.at++;
  scanner.take(SPACE);
  const offset = scanner.at;
  const property = scanner.take(PROPERTY);
  if (!property) return scanner.fail('expected a property name');
  scanner.take(SPACE);
  const op = scanner.take(OPERATOR) as Predicate['op'] | undefined;
  if (!op) return scanner.fail(`expected =, ^= or *= and a value after ${quote(property)}`);
  scanner.take(SPACE);
  const valueOffset = scanner.at;
  const isQuoted = scanner.next === '"';
  const written = scanner.take(isQuoted ? QUOTED : BARE);
  if (!written)
    return scanner.fail(isQuoted ? 'this quote is never closed' : 'expected a value; "" is the empty one');
  const value = isQuoted ? written.slice(1, -1).replace(/\\(.)/gs, '$1') : written;
  scanner.take(SPACE);
  const ci = scanner.take(FLAG);
  scanner.take(SPACE);
  if (scanner.next === undefined) return scanner.fail('this "[" is never closed', open);
  if (scanner.next !== ']') {
    return scanner.fail(
      `expected "]"${isQuoted ? '' : '; a value with spaces needs straight double quotes'}`,
    );
  }
  scanner.at++;
  return { property, op, value, ...(ci && { ci: true }), offset, valueOffset };
}

function parseParts(scanner: Scanner): ParsedQuery | undefined {
  const query: ParsedQuery = { parts: [] };
  scanner.take(SPACE);
  do {
    const offset = scanner.at;
    const name = scanner.take(NAME);
    if (!name) {
      const found = scanner.next === undefined ? '' : `, not ${quote(scanner.next)}`;
      return scanner.fail(HABITS[scanner.next ?? ''] ?? `expected a component name${found}`);
    }
    const predicates = [];
    while (scanner.next === '[') {
      const predicate = parsePredicate(scanner);
      if (!predicate) return undefined;
      predicates.push(predicate);
    }
    query.parts.push({ name, offset, predicates });
    scanner.take(SPACE);
  } while (scanner.next !== undefined && scanner.next !== '#');
  if (scanner.next === undefined) return query;
  const hash = scanner.at++;
  const digits = scanner.take(INDEX);
  if (!digits)
    return scanner.fail('"#" must be followed by a literal number, such as #0 for the first match', hash);
  scanner.take(SPACE);
  if (scanner.next !== undefined)
    return scanner.fail(`#${digits} can stand only at the very end`, hash, digits.length + 1);
  return { ...query, index: Number(digits) };
}

export function parseQuery(text: string): { query?: ParsedQuery; error?: QueryError } {
  const scanner = new Scanner(text);
  const query =
    text.length > LIMITS.expressionLength
      ? scanner.fail(`it is longer than ${LIMITS.expressionLength} characters`)
      : parseParts(scanner);
  return query ? { query } : { error: scanner.error };
}

/** The text that parses back to this query, whatever its values hold. */
export function formatQuery({ parts, index }: QuerySyntax): string {
  const formatPredicate = ({ property, op, value, ci }: QueryPredicate): string =>
    `[${property}${op}"${value.replace(/["\\]/g, '\\$&')}"${ci ? ' i' : ''}]`;
  const text = parts.map(({ name, predicates }) => name + predicates.map(formatPredicate).join('')).join(' ');
  return index === undefined ? text : `${text}#${index}`;
}
