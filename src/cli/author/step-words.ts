/** Reads a step of `try`: in a few words, or as the tool layer writes it. */
import { InvalidArgumentError } from 'commander';
import { isScalar, parseDocument, visit } from 'yaml';
import { REF } from '../../authoring/outline/refs';

export interface WrittenStep {
  /** As the tool layer spells it. */
  op: string;
  body: Record<string, unknown>;
}

/** For each step: the key of what follows its name, and of what follows ` = `. */
const FORMS: Record<string, [first: string, second?: string]> = {
  click: ['query'],
  hover: ['query'],
  wait_for: ['query'],
  fill: ['query', 'value'],
  choose: ['query', 'value'],
  upload: ['query', 'file'],
  drag: ['query', 'to'],
  keypress: ['key'],
  goto: ['url'],
  navigate: ['view'],
};

/** A query, up to an `=` that is in none of its predicates. */
const BEFORE_EQUALS = /^((?:[^=[]|\[(?:"(?:\\.|[^"\\])*"|[^\]"])*\])+)=\s?(.*)$/s;

/** A message never quotes the step, whose value may be a secret. */
function wrong(at: number, why: string): never {
  throw new InvalidArgumentError(`step ${at + 1} ${why}`);
}

/** A snapshot shows a value in quotes, so one may be given so. */
function unquoted(text: string): string {
  try {
    return /^".*"$/s.test(text) ? (JSON.parse(text) as string) : text;
  } catch {
    return text;
  }
}

function fromYaml(text: string, at: number): WrittenStep {
  const document = parseDocument(text);
  visit(document, {
    // `007` stays `007`.
    Pair(_, { key, value }) {
      if (String(key) === 'value' && isScalar(value)) value.value = value.source;
    },
  });
  const [entry, another] = document.errors.length ? [] : Object.entries(Object(document.toJS()) as object);
  if (!entry || another || typeof entry[1] !== 'object' || !entry[1])
    wrong(at, 'is not YAML for one step, such as click: {query: a12, dialog: accept}');
  return { op: entry[0], body: entry[1] as WrittenStep['body'] };
}

function fromWords(text: string, at: number): WrittenStep {
  const [, op = '', rest = ''] = /^(\S*)\s*(.*)$/s.exec(text)!;
  if (!Object.hasOwn(FORMS, op)) return { op, body: {} };
  const [first, second] = FORMS[op]!;
  const example = `'${op} ${first === 'query' ? 'a12' : first.toUpperCase()}${second ? ` = ${second.toUpperCase()}` : ''}'`;
  if (!rest.trim()) wrong(at, `must be one argument, as in ${example}`);
  if (!second) return { op, body: { [first]: rest.trim() } };
  const [, ref = '', afterRef] = /^(\S+)\s+(?!=)(.*)$/s.exec(rest) ?? [];
  const [, target, value] = REF.test(ref) ? [rest, ref, afterRef] : (BEFORE_EQUALS.exec(rest) ?? []);
  if (target === undefined) wrong(at, `must be written as ${example}`);
  return {
    op,
    body: { [first]: target.trim(), [second]: second === 'to' ? value!.trim() : unquoted(value!) },
  };
}

export function readSteps(texts: string[]): WrittenStep[] {
  if (!texts.length) throw new InvalidArgumentError('give at least one step');
  return texts.map((given, at) => {
    const text = given.trimStart().replace(/^- /, '');
    const step = (/^(\{|\w+:)/.test(text) ? fromYaml : fromWords)(text, at);
    if (!Object.hasOwn(FORMS, step.op)) wrong(at, `must begin with one of: ${Object.keys(FORMS).join(', ')}`);
    return step;
  });
}
