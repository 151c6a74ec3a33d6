import { isMap, isSeq } from 'yaml';
import type { Code } from '../diagnostics/codes';
import type { Report } from '../diagnostics/report';
import type { SourceFile } from '../source';
import type { Node } from './nodes';
import { parseYaml, type Parsed } from './syntax';
import { TreeBuilder } from './tree';

/**
 * Keeps parsed YAML from one compile to the next, so that an edit costs only the parsing of the tool,
 * view or component that it touches. It holds only what the last compile used.
 */
export class ParseCache {
  #previous = new Map<string, Parsed>();
  #current = new Map<string, Parsed>();

  startCompile(): void {
    this.#previous = this.#current;
    this.#current = new Map();
  }

  parse(text: string): Parsed {
    const parsed = this.#current.get(text) ?? this.#previous.get(text) ?? parseYaml(text);
    this.#current.set(text, parsed);
    return parsed;
  }
}

interface Piece {
  start: number;
  parsed: Parsed;
  /** An item of the list that the last key before it opens; otherwise some keys of the root. */
  isItem: boolean;
}

/**
 * Cuts a file before each item of a top-level block list, and where such a list ends. YAML ends every
 * construct at those lines, so if each piece parses alone, together they say what the whole file says.
 */
function piecesOf(text: string, cache: ParseCache): Piece[] | undefined {
  // With directives or later documents, or characters that only look like a line's start, a cut is not safe.
  if (/^(?:%|\.\.\.)|\n(?:---|\uFEFF)|[\u2028\u2029]/m.test(text)) return undefined;
  const cuts = [{ start: 0, isItem: false }];
  let opensList = false;
  let itemIndent: string | undefined;
  for (const { 0: line, 1: indent, 2: dash, index } of text.matchAll(/^( *)(?:(-)(?=\s)|[^\s#]).*/gm)) {
    if (dash && (opensList || indent === itemIndent)) {
      itemIndent = indent;
      cuts.push({ start: index, isItem: true });
    } else if (!indent && itemIndent !== undefined) {
      itemIndent = undefined;
      cuts.push({ start: index, isItem: false });
    }
    opensList = /^\w+:(?: +#.*| *)$/.test(line);
  }
  const pieces = cuts.map((cut, i) => ({
    ...cut,
    parsed: cache.parse(text.slice(cut.start, cuts[i + 1]?.start)),
  }));
  const isSound = ({ parsed: { document, problem }, isItem }: Piece): boolean => {
    const contents = document?.contents;
    return !problem && (isItem ? isSeq(contents) : isMap(contents) && !contents.flow && !contents.anchor);
  };
  return pieces.every(isSound) ? pieces : undefined;
}

function join(pieces: Piece[], builder: TreeBuilder): Node | undefined {
  let root: Node | undefined;
  for (const { parsed, start } of pieces) {
    const node = builder.build(parsed, start)!;
    root ??= node;
    if (root.kind !== 'map' || node === root) continue;
    const last = root.entries.at(-1)!;
    if (node.kind === 'map') root.entries = root.entries.concat(node.entries);
    else if (last.value.kind !== 'list') last.value = node;
    else if (node.kind === 'list') {
      last.value.items.push(...node.items);
      last.value.end = node.end;
    }
    root.end = node.end;
  }
  return root;
}

/** Merged or repeated keys at the root can be judged only with the whole root in view. */
function hasPlainRoot(pieces: Piece[]): boolean {
  const keys = pieces.flatMap(({ parsed: { document } }) =>
    isMap(document?.contents) ? document.contents.items.map(({ key }) => String(key)) : [],
  );
  return new Set(keys).size === keys.length && keys.every((key) => /^[\w-]+$/.test(key));
}

/** A file's content, or as much as could be read after a fatal error. `code` is for a syntax error. */
export function parseFile(
  file: SourceFile,
  code: Code,
  report: Report,
  cache?: ParseCache,
): Node | undefined {
  const builder = new TreeBuilder(file, code, report);
  const pieces = cache && piecesOf(file.text, cache);
  return pieces && hasPlainRoot(pieces)
    ? join(pieces, builder)
    : builder.build(cache ? cache.parse(file.text) : parseYaml(file.text));
}
