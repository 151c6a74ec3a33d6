/** A plan's JSON, as values that know where they are written. */
import type { Code } from '../diagnostics/codes';
import { among, quote, type Advice, type Report } from '../diagnostics/report';
import { suggest } from '../diagnostics/suggest';
import { parseJson, scan, TOO_DEEP } from '../ir-file/json';
import { LIMITS } from '../limits';
import { positionOf, type SourceFile, type Span } from '../source';
import type { Position } from '../types';

export const NOT_JSON = 'this is not valid JSON';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export class JsonNode {
  readonly children = new Map<string, JsonNode>();

  /** An item of a list has the name of the list. */
  constructor(
    readonly value: unknown,
    readonly name: string,
    readonly span: Span,
    readonly keySpan: Span,
    readonly report: Report,
  ) {}

  get position(): Position {
    return positionOf(this.keySpan);
  }

  /** A key that holds null counts as left out. */
  get(key: string): JsonNode | undefined {
    const child = this.children.get(key);
    return child?.value === null ? undefined : child;
  }

  /** Its items, or itself if it is not a list. */
  items(): JsonNode[] {
    return Array.isArray(this.value) ? [...this.children.values()] : [this];
  }

  /** Every text in it, at any depth. */
  texts(): JsonNode[] {
    if (typeof this.value === 'string') return [this];
    return [...this.children.values()].flatMap((child) => child.texts());
  }

  /** Reports an error at the value. */
  refuse(code: Code, message: string, advice?: Advice): undefined {
    this.report.error(code, this.span, message, advice);
  }

  /** Reports an error at the key. */
  refuseKey(code: Code, message: string, advice?: Advice): undefined {
    this.report.error(code, this.keySpan, message, advice);
  }

  /** Reports an error unless the value is of the kind. */
  must(isRight: boolean, kind: string): boolean {
    if (!isRight) this.refuse('plan.shape', `${quote(this.name)} must be ${kind}`);
    return isRight;
  }

  text(): string | undefined {
    return this.must(typeof this.value === 'string', 'text') ? (this.value as string) : undefined;
  }

  isObject(): boolean {
    return this.must(isRecord(this.value), 'an object');
  }

  /** The entries whose keys are known. Each of the others is an error. */
  known(names: string[], code: Code, complaint: (key: string) => string): [string, JsonNode][] {
    return [...this.children].filter(([key, child]) => {
      if (names.includes(key)) return true;
      const advice = among(key, () => names);
      return child.refuseKey(code, complaint(quote(key)), advice);
    });
  }

  /** Other tools leave notes in plans. An unknown key is an error only if it may be meant to do something. */
  noteUnknownKeys(known: string[], noun: string, isMeant: (child: JsonNode) => boolean): void {
    for (const [key, child] of this.children) {
      if (known.includes(key) || key.startsWith('x-')) continue;
      const severity = suggest(key, known).suggestion || isMeant(child) ? 'error' : 'warn';
      const advice = among(key, () => known);
      this.report[severity]('plan.key', child.keySpan, `unknown key ${quote(key)} in this ${noun}`, advice);
    }
  }
}

/** Undefined after an error that leaves nothing to read. */
export function readDocument(file: SourceFile, report: Report): JsonNode | undefined {
  const parsed = parseJson(file, NOT_JSON);
  if ('at' in parsed) return void report.error('plan.syntax', parsed.at, parsed.message);
  const open: JsonNode[] = [];
  const failures = report.failures;
  scan(file.text, (path, start, end, [keyStart, keyEnd]) => {
    // A text is marked without its quotes, so that a suggestion can take its place.
    const span = file.text[start] === '"' ? file.span(start + 1, end - 1) : file.span(start, end);
    const [parent, key] = [open[path.length - 1], path.at(-1)];
    const isKeyed = typeof key === 'string';
    const keySpan = isKeyed ? file.span(keyStart + 1, keyEnd - 1) : span;
    if (path.length > LIMITS.nesting) return Boolean(report.error('limit.exceeded', span, TOO_DEEP));
    if (isKeyed && parent!.children.has(key))
      return Boolean(
        report.error('plan.key', keySpan, `${quote(key)} is repeated, and only one would count`),
      );
    const value = parent ? (parent.value as Record<PropertyKey, unknown> | undefined)?.[key!] : parsed.json;
    const node = new JsonNode(value, isKeyed ? key : (parent?.name ?? 'plan'), span, keySpan, report);
    parent?.children.set(String(key), node);
    open[path.length] = node;
    return false;
  });
  return report.failures > failures ? undefined : open[0];
}
