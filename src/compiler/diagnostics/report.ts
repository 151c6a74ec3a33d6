import { LIMITS } from '../limits';
import { positionOf, type SourceFile, type Span } from '../source';
import type { Diagnostic } from '../types';
import type { Code } from './codes';
import { suggest } from './suggest';

/** Ranking names costs time for each, so in a flood only the first faults get it. */
const MAX_ADVISED = 50;

export interface Advice {
  suggestion?: string;
  /** A name that was not found, and those it could have been. Ranked only if the fault is shown. */
  choices?: { typed: string; names(): Iterable<string> };
}

export interface Fault extends Advice {
  code: Code;
  at: Span;
  message: string;
}

export const among = (typed: string, names: () => Iterable<string>): Advice => ({
  choices: { typed, names },
});

/** A user's text for a message: in quotes, on one line, and of a readable length. */
export const quote = (text: string): string =>
  JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);

export function toDiagnostic(fault: Fault, severity: Diagnostic['severity'] = 'error'): Diagnostic {
  const { code, at, message, choices } = fault;
  const found = choices && suggest(choices.typed, choices.names());
  const suggestion = fault.suggestion ?? found?.suggestion;
  return {
    severity,
    code,
    message,
    ...positionOf(at),
    sourceLine: at.file.lineAt(at.start).text,
    ...(suggestion !== undefined && { suggestion }),
    ...(found?.candidates.length && { candidates: found.candidates }),
  };
}

/** Collects faults. A warning becomes an error, in place, once something depends on what it is about. */
export class Report {
  /** Grows with every error, repeats included, so a caller can tell whether a stretch of work failed. */
  failures = 0;
  readonly #faults = new Map<string, Fault>();
  readonly #errors = new Set<Fault>();
  readonly #unparsed = new Map<SourceFile, Fault>();

  warn(code: Code, at: Span, message: string, advice?: Advice): Fault {
    // An alias or a `$ref` leads to the same text more than once.
    const key = `${at.file.path}:${at.start}:${message}`;
    const fault = this.#faults.get(key) ?? { code, at, message, ...advice };
    this.#faults.set(key, fault);
    return fault;
  }

  error(code: Code, at: Span, message: string, advice?: Advice): Fault {
    const fault = this.warn(code, at, message, advice);
    this.escalate(fault);
    return fault;
  }

  /** Makes an error of a fault, and says whether there was one. */
  escalate(fault: Fault | undefined): boolean {
    if (!fault) return false;
    this.#errors.add(fault);
    this.failures++;
    return true;
  }

  /** An error after which nothing else that is said of the file can be trusted. */
  fatal(code: Code, at: Span, message: string, advice?: Advice): Fault {
    const fault = this.error(code, at, message, advice);
    if (!this.#unparsed.has(at.file)) this.#unparsed.set(at.file, fault);
    return fault;
  }

  fatalIn(file: SourceFile): Fault | undefined {
    return this.#unparsed.get(file);
  }

  /** In file order. If there are too many to show, errors are kept before warnings. */
  diagnostics(): Diagnostic[] {
    const isTrusted = (fault: Fault): boolean => (this.#unparsed.get(fault.at.file) ?? fault) === fault;
    const all = [...new Set([...this.#errors, ...this.#faults.values()])].filter(isTrusted);
    const shown = all
      .slice(0, LIMITS.diagnostics)
      .map((fault, i) =>
        toDiagnostic(
          i < MAX_ADVISED ? fault : { ...fault, choices: undefined },
          this.#errors.has(fault) ? 'error' : 'warning',
        ),
      )
      .sort((a, b) => (a.file === b.file ? a.offset - b.offset : a.file < b.file ? -1 : 1));
    const next = all[LIMITS.diagnostics];
    if (!next) return shown;
    const message = `${all.length - shown.length} more diagnostics are not shown`;
    return [...shown, toDiagnostic({ code: 'limit.exceeded', at: next.at, message }, 'warning')];
  }
}
