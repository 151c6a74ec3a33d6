import { routeProblem } from '../../ir/route';
import { quote, Report } from '../diagnostics/report';
import { readFolder, type Folder } from '../folder';
import { LAYER_FILE, type LayerFile } from '../format/layer';
import { DEFAULT_CORPUS_FOLDER, resolveCorpusFolder } from '../paths';
import { placeOf, type SourceFile } from '../source';
import { spanIn, type Text } from '../yaml/nodes';
import type { ParseCache } from '../yaml/parse';

export interface Manifest extends Folder<LayerFile> {
  name?: string;
  corpus?: Text;
  corpusFolder: string;
}

const MEANINGS = { version: Number, name: String, corpus: resolveCorpusFolder };

/** The first file to set a key wins. */
function firstOf(files: LayerFile[], key: keyof typeof MEANINGS, report: Report): Text | undefined {
  const meaningOf = ({ value }: Text): unknown => MEANINGS[key](value);
  const [first, ...later] = files
    .flatMap((file) => file[key] ?? [])
    .filter((text) => text.value && meaningOf(text) !== 0);
  for (const text of later.filter((other) => !Object.is(meaningOf(other), meaningOf(first!)))) {
    const message = `${key} ${quote(first!.value)} was set earlier, at ${placeOf(first!)}; keeping the first`;
    report.warn(`manifest.${key}-conflict`, spanIn(text), message);
  }
  return first;
}

/** Reads and merges the files of `.sightkick/`. */
export function readManifest(sources: SourceFile[], report: Report, cache?: ParseCache): Manifest {
  const code = 'manifest.parse-error';
  const folder = readFolder(
    sources,
    { shape: LAYER_FILE, syntaxCode: code, kindCode: code, strict: true },
    report,
    cache,
  );
  const version = firstOf(folder.contents, 'version', report);
  if (version && Number(version.value) !== 1) {
    report.warn('manifest.version', spanIn(version), `expected version 1, not ${quote(version.value)}`);
  }
  const corpus = firstOf(folder.contents, 'corpus', report);
  return {
    ...folder,
    name: firstOf(folder.contents, 'name', report)?.value,
    corpus,
    corpusFolder: corpus ? resolveCorpusFolder(corpus.value) : DEFAULT_CORPUS_FOLDER,
  };
}

/** The routes of every file's `ignore_requests`. */
export function ignoredRequests({ contents }: Manifest, report: Report): string[] {
  const routes = contents.flatMap((file) => file.ignore_requests ?? []);
  for (const route of routes) {
    const problem = route.value.startsWith('/') ? routeProblem(route.value) : 'it does not start with "/"';
    const suggestion = URL.canParse(route.value) ? new URL(route.value).pathname : undefined;
    if (problem)
      report.error(
        'manifest.ignore-requests',
        spanIn(route),
        `${quote(route.value)} is not a route: ${problem}`,
        { suggestion },
      );
  }
  return [...new Set(routes.map(({ value }) => value))];
}

/** Where the layer says that its corpus is. Only files that may say so are parsed. */
export function findCorpusFolder(sources: SourceFile[]): string {
  const naming = sources.filter(({ text }) => /\bcorpus["']?\s*:/.test(text));
  return readManifest(naming, new Report()).corpusFolder;
}
