import type { Code } from './diagnostics/codes';
import type { Fault, Report } from './diagnostics/report';
import { ShapeReader } from './format/read';
import type { Shape } from './format/shape';
import type { SourceFile } from './source';
import { valuesOf, type Node } from './yaml/nodes';
import { parseFile, type ParseCache } from './yaml/parse';

/** The names that faults have kept from being read, so that each use of one is not a further error. */
export class LostNames {
  /** Set if nothing could be read at all. */
  all = false;
  readonly #dropped = new Map<string, Fault>();
  readonly #wordsOfFailedFiles = new Set<string>();

  addDropped(node: Node, fault: Fault, key: string | undefined): void {
    for (const name of key === 'name' || !key ? [node, ...valuesOf(node, 'name')] : valuesOf(node, 'name')) {
      if (name.kind === 'text') this.add(name.value, fault);
    }
  }

  add(name: string, fault: Fault): void {
    if (!this.#dropped.has(name)) this.#dropped.set(name, fault);
  }

  addFailedFile({ text }: SourceFile): void {
    for (const [word] of text.normalize().matchAll(/[\p{L}\p{N}_.-]+/gu)) this.#wordsOfFailedFiles.add(word);
  }

  /** Whether another fault is why a name is unknown. That one becomes the error. */
  explains(name: string, report: Report): boolean {
    if (report.escalate(this.#dropped.get(name))) return true;
    const isLost = this.all || this.#wordsOfFailedFiles.has(name);
    if (isLost) report.failures++;
    return isLost;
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
    const { root, failed } = parseFile(file, rules.syntaxCode, report, cache);
    if (failed) lost.addFailedFile(file);
    if (failed && !root) lost.all = true;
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
