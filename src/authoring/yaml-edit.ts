/** Changes YAML by splicing text, so that every other byte stays: comments, order, quoting and line ends. */
import { Document, isCollection, isMap, isPair, isScalar, isSeq, parseDocument, visit } from 'yaml';
import type { Node, Pair, YAMLMap, YAMLSeq } from 'yaml';

/** Keys and indexes from the root of a file to one mapping. Appending to a list leaves it valid. */
type YamlPath = (string | number)[];

const STYLE = {
  lineWidth: 0,
  singleQuote: true,
  blockQuote: false,
  doubleQuotedMinMultiLineLength: Infinity,
  aliasDuplicateObjects: false,
} as const;

/** These fit on one line, and read best so. */
const ONE_LINE_KEYS = new Set([
  'extract',
  'values',
  'fill',
  'click',
  'choose',
  'hover',
  'drag',
  'upload',
  'more',
  'fail_on',
  'keypress',
  'wait_for',
  'value',
]);

export function toYaml(value: unknown, flow = false): string {
  const document = new Document(value, STYLE);
  visit(document, {
    Pair(_, { key, value }) {
      if (isCollection(value) && isScalar(key) && ONE_LINE_KEYS.has(String(key.value))) value.flow = true;
    },
    Scalar(_, scalar) {
      if (typeof scalar.value === 'string' && /[\n\r]/.test(scalar.value)) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  if (flow && isCollection(document.contents)) document.contents.flow = true;
  return document.toString(STYLE);
}

const inline = (value: unknown): string => toYaml([value], true).trim().slice(1, -1).trim();

/** The path of the innermost named mapping around an offset. */
export function pathAt(text: string, offset: number): YamlPath {
  const search = (node: unknown, path: YamlPath): YamlPath | undefined => {
    if (!isCollection(node) || offset < node.range![0] || offset >= node.range![1]) return undefined;
    for (const [at, item] of node.items.entries()) {
      const found = isPair(item)
        ? search(item.value, [...path, String(item.key)])
        : search(item, [...path, at]);
      if (found) return found;
    }
    return isMap(node) && node.has('name') ? path : undefined;
  };
  return search(parseDocument(text).contents, []) ?? [];
}

/** Where a node's own text ends, before any comment that follows it. */
function endOf(node: unknown): number {
  if (isPair(node)) return endOf(node.value ?? node.key);
  return isCollection(node) && !node.flow ? endOf(node.items.at(-1)) : (node as Node).range![1];
}

class Splicer {
  readonly map: YAMLMap;
  readonly #newline: string;

  constructor(
    readonly text: string,
    path: YamlPath,
  ) {
    const document = parseDocument(text);
    const map = path.length ? document.getIn(path, true) : document.contents;
    if (document.errors.length || !isMap(map))
      throw new Error('its YAML has an error that must be fixed first');
    this.map = map;
    this.#newline = text.includes('\r\n') ? '\r\n' : '\n';
  }

  pair(key: string): Pair | undefined {
    return this.map.items.find((pair) => isScalar(pair.key) && pair.key.value === key);
  }

  columnOf(node: Node): number {
    const start = node.range![0];
    return this.text.slice(this.text.lastIndexOf('\n', start - 1) + 1, start).replace('\ufeff', '').length;
  }

  replace(from: number, to: number, insert: string): string {
    return this.text.slice(0, from) + insert + this.text.slice(to);
  }

  /** The end of the line that a node ends on, before the line break. */
  lineEnd(node: unknown): number {
    const end = this.text.slice(0, endOf(node)).replace(/\r?\n$/, '').length;
    return end + /^[^\r\n]*/.exec(this.text.slice(end))![0].length;
  }

  addLines(after: unknown, column: number, value: unknown, gap = false): string {
    const lines = toYaml(value).trimEnd().split('\n');
    const block = lines.map((line) => this.#newline + ' '.repeat(column) + line).join('');
    const at = this.lineEnd(after);
    return this.replace(at, at, (gap ? this.#newline : '') + block);
  }

  addInline(collection: YAMLMap | YAMLSeq, item: string): string {
    const at = collection.items.length ? endOf(collection.items.at(-1)) : collection.range![0] + 1;
    return this.replace(at, at, collection.items.length ? `, ${item}` : item);
  }

  addKey(key: string, value: unknown): string {
    const { map } = this;
    if (map.flow) return this.addInline(map, `${key}: ${inline(value)}`);
    return this.addLines(map, this.columnOf(map.items[0]!.key as Node), { [key]: value });
  }
}

/** Adds an item to the list under a key, making the list if there is none. */
export function appendItem(text: string, path: YamlPath, key: string, item: unknown): string {
  const splicer = new Splicer(text, path);
  const pair = splicer.pair(key);
  if (!pair) return splicer.addKey(key, [item]);
  const list = pair.value as Node;
  if (isSeq(list) && !list.flow) {
    // Entries that are set apart by blank lines stay so. Tools always are.
    const gap = key === 'tools' || /\n[ \t]*\r?\n/.test(text.slice(list.range![0], endOf(list)));
    return splicer.addLines(list, splicer.columnOf(list), [item], gap);
  }
  if (isSeq(list) && (list.items.length || splicer.map.flow)) return splicer.addInline(list, inline(item));
  if (!isSeq(list) && !(isScalar(list) && list.value === null)) {
    throw new Error(`its "${key}" is not a list that is written out in place`);
  }
  const [from, to] = list.range!;
  if (splicer.map.flow) return splicer.replace(from, to, ` ${inline([item])}`);
  const added = splicer.addLines(pair, splicer.columnOf(pair.key as Node) + 2, [item]);
  return from === to ? added : added.slice(0, from).replace(/ $/, '') + added.slice(to);
}

/** Sets a key to a string, or with undefined, removes it. */
export function setValue(text: string, path: YamlPath, key: string, value: string | undefined): string {
  const splicer = new Splicer(text, path);
  const { map } = splicer;
  const pair = splicer.pair(key);
  if (!pair) return value === undefined ? text : splicer.addKey(key, value);
  const end = text.slice(0, endOf(pair)).trimEnd().length;
  if (value !== undefined) {
    const old = pair.value as Node;
    const isBlock = isCollection(old) && !old.flow;
    const from = isBlock ? (pair.key as Node).range![1] : old.range![0];
    return splicer.replace(from, end, (isBlock ? ': ' : '') + inline(value));
  }
  const at = map.items.indexOf(pair);
  if (at === 0)
    return splicer.replace((pair.key as Node).range![0], (map.items[1]!.key as Node).range![0], '');
  const before = map.items[at - 1];
  if (map.flow) return splicer.replace(endOf(before), end, '');
  const lineStart = text.slice(0, (pair.key as Node).range![0]).trimEnd().length;
  return splicer.replace(lineStart, splicer.lineEnd(pair), '');
}
