import type { Code } from '../diagnostics/codes';
import { among, quote, type Advice, type Fault, type Report } from '../diagnostics/report';
import { suggest } from '../diagnostics/suggest';
import { sourceOf, type Span } from '../source';
import { isNull, keySpan, spanIn, type MapNode, type Node, type Text } from '../yaml/nodes';
import type { Entry, MapShape, Shape, TextShape } from './shape';

interface ReadRules {
  report: Report;
  /** For a value of the wrong kind. */
  code: Code;
  /** Whether a fault is an error at once, rather than when a tool depends on it. */
  strict: boolean;
  allowUnknownKeys?: boolean;
  /** Told of each value that is left out, with the key that it has or was probably meant to have. */
  onDropped(node: Node, fault: Fault, key: string | undefined): void;
}

const EXPECTED = {
  text: 'text',
  boolean: 'true or false',
  integer: 'a whole number',
  list: 'a list',
  map: 'a mapping',
  record: 'a mapping',
};

/** Reads YAML by a definition. Each fault is reported once, and what has one is left out. */
export class ShapeReader {
  readonly #rules: ReadRules;
  /** The latest reason for leaving a value out. */
  #fault?: Fault;
  #isInClosedMap = false;

  constructor(rules: ReadRules) {
    this.#rules = rules;
  }

  read<Value>(shape: Shape<Value>, node: Node, key?: string): Value | undefined {
    return this.#read(shape, node, key) as Value | undefined;
  }

  #read(shape: Shape, node: Node, key?: string): unknown {
    switch (shape.kind) {
      case 'ignored':
        return undefined;
      case 'either':
        return this.#read(node.kind === 'text' || isTemplate(node) ? shape.text : shape.other, node, key);
      case 'text':
        if (node.kind === 'text') return this.#text(shape, node, key);
        break;
      case 'boolean':
        if (node.kind === 'text' && booleanIn(node) !== undefined) return booleanIn(node);
        break;
      case 'integer': {
        const number = node.kind === 'text' && node.value ? Number(node.value.replaceAll('_', '')) : NaN;
        if (Number.isInteger(number) && number >= shape.min && number <= shape.max) return number;
        break;
      }
      case 'list':
        if (node.kind !== 'list') break;
        return node.items.map((item) => this.#read(shape.of, item)).filter((item) => item !== undefined);
      case 'record':
        if (node.kind !== 'map') break;
        return node.entries
          .map((entry) => ({ key: entry.key, value: this.#read(shape.of, entry.value, entry.key.value) }))
          .filter(({ value }) => value !== undefined);
      case 'map':
        if (node.kind === 'map') return this.#map(shape, node);
    }
    return this.#wrongKind(shape, node, key);
  }

  #drop(
    node: Node,
    key: string | undefined,
    ...[code, at, message, advice]: Parameters<Report['warn']>
  ): undefined {
    const { report, strict, onDropped } = this.#rules;
    this.#fault = strict ? report.error(code, at, message, advice) : report.warn(code, at, message, advice);
    onDropped(node, this.#fault, key);
  }

  #wrongKind(shape: Shape & { kind: keyof typeof EXPECTED }, node: Node, key?: string): undefined {
    if (shape.kind === 'text' && isTemplate(node)) {
      const message = 'YAML reads an unquoted {{…}} as a mapping; put it in quotes';
      return this.#drop(node, key, 'yaml.unquoted-template', node, message, {
        suggestion: `"${sourceOf(node)}"`,
      });
    }
    const subject = key ? quote(key) : shape.kind === 'map' ? `a ${shape.noun}` : 'this item';
    const found = node.kind !== 'text' ? EXPECTED[node.kind] : node.value ? quote(node.value) : 'empty';
    let expected = EXPECTED[shape.kind];
    if (shape.kind === 'integer') expected += ` from ${shape.min} to ${shape.max}`;
    if (shape.kind === 'map') expected += ` such as { ${Object.keys(shape.required ?? shape.keys)[0]}: … }`;
    if (shape.kind === 'list') expected += ', with "- " before each item';
    const needsQuotes =
      shape.kind === 'text' ? '; text with ": " in it, or "[" at its start, needs quotes' : '';
    const message = `${subject} must be ${expected}, but is ${found}${needsQuotes}`;
    return this.#drop(node, key, this.#rules.code, node, message);
  }

  #text({ values, code }: TextShape, node: Text, key?: string): Text | undefined {
    if (values && !values.includes(node.value)) {
      const advice = among(node.value, () => values);
      return this.#drop(node, key, code!, spanIn(node), `unknown ${key} ${quote(node.value)}`, advice);
    }
    const comment = swallowedByComment(node);
    if (comment) this.#rules.report.warn('yaml.comment', ...comment);
    return node;
  }

  #map(shape: MapShape, node: MapNode): Entry {
    const entry: Entry & Record<string, unknown> = { node };
    const siblingFault = this.#fault;
    const wasInClosedMap = this.#isInClosedMap;
    this.#isInClosedMap ||= Boolean(shape.closed);
    const blame = (key: string, fault: Fault | undefined): void => {
      if (fault) (entry.faults ??= new Map()).set(key, fault);
    };
    for (const { key, value } of node.entries) {
      const name = key.value;
      const inner = Object.hasOwn(shape.keys, name) ? shape.keys[name] : undefined;
      if (inner?.kind === 'ignored') continue;
      this.#fault = undefined;
      if (!inner) {
        if (!shape.single) this.#unknownKey(shape, node, key, value, blame);
      } else if (!isNull(value)) {
        entry[name] = this.#read(inner, value, name);
        if (entry[name] === undefined || Array.isArray(entry[name])) blame(name, this.#fault);
      } else if (shape.single) {
        entry[name] = this.#read(inner, { ...key, kind: 'map', entries: [] }, name);
      } else if (inner.kind === 'text' || inner.kind === 'either') {
        const comment = swallowedByComment(value as Text);
        if (comment) this.#drop(value, name, 'yaml.comment', ...comment);
        blame(name, this.#fault);
      }
    }
    this.#fault = siblingFault;
    this.#isInClosedMap = wasInClosedMap;
    if (shape.unless && (entry[shape.unless] || entry.faults?.has(shape.unless))) return entry;
    for (const key in shape.required) {
      if (!isBlank(entry[key])) continue;
      entry[key] = undefined;
      const { report, strict } = this.#rules;
      const fault =
        entry.faults?.get(key) ??
        report.warn(shape.required[key]!, keySpan(node, key), `this ${shape.noun} has no ${key}`);
      if (strict) report.escalate(fault);
      blame(key, fault);
    }
    return entry;
  }

  #unknownKey(
    shape: MapShape,
    node: MapNode,
    key: Text,
    value: Node,
    blame: (key: string, fault: Fault) => void,
  ): void {
    if (this.#rules.allowUnknownKeys || key.value.startsWith('x-')) return;
    const known = Object.keys(shape.keys);
    const { suggestion: near } = suggest(key.value, known);
    const suggestion = near && !node.entries.some((entry) => entry.key.value === near) ? near : undefined;
    const holdsAnchors = shape.noun.endsWith('file') && /\s&\S/.test(sourceOf({ ...key, end: value.end }));
    if (holdsAnchors && !near) return;
    const advice: Advice = {
      suggestion,
      ...among(key.value, () => known.filter((name) => shape.keys[name]!.kind !== 'ignored')),
    };
    const message = `unknown key ${quote(key.value)} in this ${shape.noun}`;
    const severity = this.#isInClosedMap ? 'error' : 'warn';
    const fault = this.#rules.report[severity]('unknown-field', spanIn(key), message, advice);
    if (suggestion) blame(suggestion, fault);
    this.#rules.onDropped(value, fault, suggestion ?? key.value);
  }
}

export const booleanIn = ({ value }: Text): boolean | undefined =>
  /^(true|yes|on|y|false|no|off|n)$/i.test(value) ? /^(t|y|on)/i.test(value) : undefined;

const isTemplate = (node: Node): boolean =>
  node.kind === 'map' && node.file.text.startsWith('{{', node.start);

const isBlank = (value: unknown): boolean =>
  value === undefined || (Array.isArray(value) ? !value.length : !(value as Text).value.trim());

/** `selector: #id` and `query: Row #0` lose their ends, since YAML starts a comment at " #". */
function swallowedByComment(node: Text): [Span, string] | undefined {
  const { file, end } = node;
  if (!node.plain || (file.text[end] !== ' ' && file.text[end] !== '#')) return undefined;
  const comment = /^( ?)#[^\s#]+/.exec(file.text.slice(end, end + 80));
  if (!comment) return undefined;
  const message = `YAML reads ${quote(comment[0].trim())} as a comment; put the whole value in quotes, or a space after the "#"`;
  return [file.span(end + comment[1]!.length, end + comment[0].length), message];
}
