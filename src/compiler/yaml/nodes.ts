import type { Span } from '../source';

/** A scalar. It is always text here; the format's definition says what the text has to be. */
export interface Text extends Span {
  kind: 'text';
  value: string;
  /** Written without quotes or a block indicator. */
  plain: boolean;
}

interface ListNode extends Span {
  kind: 'list';
  items: Node[];
}

export interface MapNode extends Span {
  kind: 'map';
  entries: { key: Text; value: Node }[];
}

/** YAML with its aliases and merge keys resolved. */
export type Node = Text | ListNode | MapNode;

const NULLS = new Set(['', '~', 'null', 'Null', 'NULL']);

export const isNull = (node: Node): boolean => node.kind === 'text' && node.plain && NULLS.has(node.value);

/** Where a key is written, or else the first key of its mapping. */
export const keySpan = (map: MapNode, name?: string): Span =>
  (map.entries.find(({ key }) => key.value === name) ?? map.entries[0])?.key ?? map;

/** Every value of a key, at any depth. */
export function valuesOf(node: Node, name: string): Node[] {
  if (node.kind === 'text') return [];
  if (node.kind === 'list') return node.items.flatMap((item) => valuesOf(item, name));
  return node.entries.flatMap(({ key, value }) => (key.value === name ? [value] : valuesOf(value, name)));
}

/** Where a stretch of a scalar's value is written, allowing for quotes, escapes and folded lines. */
export function spanIn(text: Text, from = 0, to = text.value.length): Span {
  const source = text.file.text.slice(text.start, text.end);
  if (source === text.value) return text.file.span(text.start + from, text.start + to);
  const opener = text.plain ? '' : /^(?:["']|[|>].*\r?\n\s*)?/.exec(source)![0];
  const escapes = { '"': /\\(?:x..|u.{4}|U.{8}|\r?\n\s*|.)/y, "'": /''/y }[opener];
  const offsetOf = (index: number): number => {
    let at = opener.length;
    for (let i = 0; i < index && at < source.length; i++) {
      if (escapes) escapes.lastIndex = at;
      const escape = escapes?.exec(source)?.[0];
      if (escape?.includes('\n')) i--;
      at += escape?.length ?? 1;
      // What the value has lost: indentation after a folded line, and accents that were composed.
      while (/[\s\p{M}]/u.test(source[at] ?? '') && !isSame(source[at]!, text.value[i + 1])) at++;
    }
    return text.start + at;
  };
  return text.file.span(offsetOf(from), Math.max(offsetOf(from), offsetOf(to)));
}

const isSame = (written: string, read = ' '): boolean =>
  written === read || (/\s/.test(written) && /\s/.test(read));
