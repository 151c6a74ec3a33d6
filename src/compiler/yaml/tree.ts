import { isAlias, isMap, isSeq, type ParsedNode } from 'yaml';
import type { Code } from '../diagnostics/codes';
import { among, quote, type Report } from '../diagnostics/report';
import { LIMITS } from '../limits';
import { sourceOf, type SourceFile } from '../source';
import type { MapNode, Node, Text } from './nodes';
import type { Parsed } from './syntax';

// eslint-disable-next-line no-control-regex
const NON_ASCII = /[^\x00-\x7F]/;

/** Turns the library's nodes into ours, resolving aliases and merge keys within the limits. */
export class TreeBuilder {
  readonly #file: SourceFile;
  readonly #code: Code;
  readonly #report: Report;
  readonly #anchors = new Map<string, { node: Node; size: number; height: number }>();
  #base = 0;
  #size = 0;
  #aliased = 0;
  #deepest = 0;

  constructor(file: SourceFile, code: Code, report: Report) {
    this.#file = file;
    this.#code = code;
    this.#report = report;
  }

  /** `base` is where the parsed text starts in the file. */
  build({ document, problem }: Parsed, base = 0): Node | undefined {
    this.#base = base;
    if (problem) {
      const at = this.#file.span(base + problem.start, base + problem.end);
      this.#report.fatal(problem.code ?? this.#code, at, problem.message);
    }
    return document?.contents ? this.#convert(document.contents, 0) : undefined;
  }

  #text(value: string, plain: boolean, start: number, end: number): Text {
    const composed = NON_ASCII.test(value) ? value.normalize() : value;
    return { kind: 'text', value: composed, plain, file: this.#file, start, end };
  }

  #convert(source: ParsedNode, depth: number): Node {
    const file = this.#file;
    const start = this.#base + source.range[0];
    const end = this.#base + source.range[1];
    if (isAlias(source)) return this.#follow(source.source, this.#text('', true, start, end), depth);
    if (source.tag?.startsWith('!')) {
      const at = file.text.lastIndexOf(source.tag, start);
      const message = `YAML reads ${quote(source.tag)} as a tag; put a value that starts with "!" in quotes`;
      this.#report.fatal(this.#code, file.span(at, at + source.tag.length), message);
    }
    const sizeBefore = this.#size++;
    const deepestBefore = this.#deepest;
    this.#deepest = depth;
    let node: Node;
    if (isMap(source)) {
      node = { kind: 'map', entries: this.#entries(source.items, depth + 1), file, start, end };
    } else if (isSeq(source)) {
      const items = source.items.map((item) => this.#convert(item, depth + 1));
      node = { kind: 'list', items, file, start, end };
    } else {
      node = this.#text(source.source, source.type === 'PLAIN' && !source.tag?.endsWith(':str'), start, end);
    }
    if (source.anchor) {
      this.#anchors.set(source.anchor, {
        node,
        size: this.#size - sizeBefore,
        height: this.#deepest - depth,
      });
    }
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return node;
  }

  #follow(name: string, blank: Text, depth: number): Node {
    const target = this.#anchors.get(name);
    if (!target) {
      const message = `no anchor &${name} is complete before this alias; put a value that starts with "*" in quotes`;
      const names = (): string[] => Array.from(this.#anchors.keys(), (anchor) => `*${anchor}`);
      this.#report.fatal(this.#code, blank, message, among(`*${name}`, names));
      return blank;
    }
    // Long text costs as much to copy into the IR as many short values do.
    const size = Math.max(target.size, (target.node.end - target.node.start) >> 5);
    this.#aliased += size;
    if (this.#aliased > LIMITS.aliasedValues || depth + target.height > LIMITS.nesting) {
      const message = `aliases expand to more than ${LIMITS.aliasedValues} values or ${LIMITS.nesting} levels`;
      this.#report.fatal('limit.exceeded', blank, message);
      return blank;
    }
    this.#size += size;
    this.#deepest = Math.max(this.#deepest, depth + target.height);
    return target.node;
  }

  #entries(pairs: { key: ParsedNode; value: ParsedNode | null }[], depth: number): MapNode['entries'] {
    const entries: MapNode['entries'] = [];
    const seen = new Set<string>();
    const merged: Node[] = [];
    for (const pair of pairs) {
      const written = this.#convert(pair.key, depth);
      const key =
        written.kind === 'text' ? written : this.#text(sourceOf(written), true, written.start, written.end);
      const value = pair.value ? this.#convert(pair.value, depth) : this.#text('', true, key.end, key.end);
      if (key.plain && key.value === '<<') merged.push(value);
      else if (seen.has(key.value))
        this.#report.fatal(this.#code, key, `the key ${quote(key.value)} is repeated`);
      else {
        seen.add(key.value);
        entries.push({ key, value });
      }
    }
    for (const source of merged.flatMap((node) => (node.kind === 'list' ? node.items : [node]))) {
      if (source.kind !== 'map')
        this.#report.fatal(this.#code, source, 'only a mapping can be merged with "<<"');
      for (const entry of source.kind === 'map' ? source.entries : []) {
        if (!seen.has(entry.key.value)) entries.push(entry);
        seen.add(entry.key.value);
      }
    }
    return entries;
  }
}
