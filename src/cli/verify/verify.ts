import { quote, Report } from '../../compiler/diagnostics/report';
import { SourceFile, type Span } from '../../compiler/source';
import type { Compilation, Diagnostic, FolderReader, Position, SourceFiles } from '../../compiler/types';
import { captureFolder, findCaptures, readText } from './captures';
import { checksOf, type Check } from './checks';
import { readerOfSnapshot } from './snapshot';

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

function judge(check: Check, at: Span, report: Report): void {
  const { site, view, captures, failure, hasMatch, miss, reads } = check;
  const where = `${count(captures, 'capture')}${view ? ` of ${quote(view)}` : ''}`;
  if (failure) {
    report.warn(
      'verify.unchecked',
      at,
      `${quote(site.text)} cannot be checked outside a browser: ${failure}`,
    );
  } else if (!hasMatch) {
    report.warn('verify.no-rows', at, `${quote(site.text)} matches nothing in ${where}: ${miss}`);
  } else {
    for (const { label, rows } of reads.filter(({ hasValue }) => !hasValue)) {
      report.warn(
        'verify.field-empty',
        at,
        `${label} resolved empty on all ${count(rows, 'element')} in ${where}`,
      );
    }
  }
}

/** Runs a layer's queries on the captured snapshots of its views. Every finding is a warning. */
export async function verifyLayer(
  compilation: Compilation,
  files: SourceFiles,
  reader: FolderReader,
): Promise<Diagnostic[]> {
  const { ir, info } = compilation;
  if (!ir) return [];
  const index = compilation.index();
  const report = new Report();
  const sources = new Map(Object.entries(files).map(([path, text]) => [path, new SourceFile(path, text)]));
  const spanOf = ({ file, offset, length }: Position): Span =>
    sources.get(file)!.span(offset, offset + length);
  const checks = checksOf(ir, index);
  const captured = new Set<string>();

  // One at a time, so that only one DOM is in memory.
  for (const { path, views } of await findCaptures(info, reader)) {
    try {
      const page = readerOfSnapshot(await readText(reader, path));
      for (const view of views) captured.add(view);
      for (const check of checks) if (!check.view || views.includes(check.view)) check.run(page);
    } catch (error) {
      const message = `this capture cannot be used: ${(error as Error).message}`;
      report.warn('verify.bad-capture', new SourceFile(path).span(), message);
    }
  }

  for (const { name, position } of index.views.filter((view) => !captured.has(view.name))) {
    const folder = captureFolder(info.corpusFolder!, position.file);
    report.warn(
      'verify.no-capture',
      spanOf(position),
      `the view ${quote(name)} has no capture in ${folder}/`,
    );
  }
  for (const check of checks) if (check.captures) judge(check, spanOf(check.site.position), report);
  return report.diagnostics();
}
