import type { Code } from './diagnostics/codes';
import type { Fault, Report } from './diagnostics/report';
import { ShapeReader } from './format/read';
import type { Shape } from './format/shape';
import type { SourceFile } from './source';
import { valuesOf, type Node } from './yaml/nodes';
import { parseFile, type ParseCache } from './yaml/parse';

/** The names that faults have kept from being read, so that each use of one is not a further error. */
export class LostNames {
  /** The fault that kept everything, or an unknown part, from being read. */
  all?: Fault;
  readonly #faults = new Map<string, Fault>();

  addDropped(node: Node, fault: Fault, key: string | undefined): void {
    for (const name of key === 'name' || !key ? [node, ...valuesOf(node, 'name')] : valuesOf(node, 'name')) {
      if (name.kind === 'text') this.add(name.value, fault);
    }
  }

  add(name: string, fault: Fault): void {
    if (!this.#faults.has(name)) this.#faults.set(name, fault);
  }

  /** Any word in a file that does not parse may be a name. */
  addWords({ text }: SourceFile, fault: Fault): void {
    for (const [word] of text.normalize().matchAll(/[\p{L}\p{N}_.-]+/gu)) this.add(word, fault);
  }

  /** The fault that is why a name is unknown. It takes the place of an error about the name. */
  faultOf(name: string): Fault | undefined {
    return this.#faults.get(name) ?? this.all;
  }
}

interface FolderRules<Content> {
  shape: Shape<Content>;
  syntaxCode: Code;
  kindCode: Code;
  strict: boolean;
  allowUnknownKeys?(file: SourceFile): boolean;
  onDropped?(node: Node, fault: Fault, key: string | undefined): void;
}

export interface Folder<Content> {
  contents: Content[];
  lost: LostNames;
}

/** Parses files and reads them by a definition. One with a syntax error gives what it can, for editors. */
export function readFolder<Content>(
  files: SourceFile[],
  rules: FolderRules<Content>,
  report: Report,
  cache?: ParseCache,
): Folder<Content> {
  const lost = new LostNames();
  const contents = files.flatMap((file) => {
    const root = parseFile(file, rules.syntaxCode, report, cache);
    const fatal = report.fatalIn(file);
    if (fatal && root) lost.addWords(file, fatal);
    else lost.all ??= fatal;
    const reader = new ShapeReader({
      report,
      code: root?.kind === 'map' ? rules.kindCode : rules.syntaxCode,
      strict: rules.strict || root?.kind !== 'map',
      allowUnknownKeys: rules.allowUnknownKeys?.(file),
      onDropped(node, fault, key) {
        lost.addDropped(node, fault, key);
        rules.onDropped?.(node, fault, key);
      },
    });
    return (root && reader.read(rules.shape, root)) ?? [];
  });
  return { contents, lost };
}
