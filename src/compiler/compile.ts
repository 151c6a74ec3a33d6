import type { IR } from '../ir/types';
import { IR_VERSION } from '../ir/vocabulary';
import { Corpus } from './corpus/corpus';
import { quote, Report } from './diagnostics/report';
import { ToolContext } from './layer/context';
import { checkUnique, compileJourneys } from './layer/journeys';
import { findCorpusFolder, ignoredRequests, readManifest, type Manifest } from './layer/manifest';
import { Resolver } from './layer/resolve';
import { compileTool } from './layer/tool';
import { corpusPaths, isPlanPath, LAYER_FOLDER, layerPaths } from './paths';
import { compilePlans } from './plan/compile-plans';
import type { Plans } from './plan/model';
import { sizeFault } from './size';
import { SourceFile } from './source';
import { editorSupport } from './source-index';
import type { Compilation, SourceFiles } from './types';
import { spanIn } from './yaml/nodes';
import type { ParseCache } from './yaml/parse';

export { ParseCache } from './yaml/parse';

function readSources(
  files: SourceFiles,
  report: Report,
  cache?: ParseCache,
): { manifest: Manifest; corpus: Corpus } {
  const own = Object.keys(files).filter((path) => !isPlanPath(path));
  const isTooLarge = report.escalate(sizeFault(own.map((path) => ({ path, size: files[path]!.length }))));
  const paths = isTooLarge ? [] : own;
  const open = (path: string): SourceFile => new SourceFile(path, files[path]);
  let layer = layerPaths(paths);
  // A corpus may be kept in a folder inside the layer's.
  const outermost = layer.filter((path) => !path.includes('/', LAYER_FOLDER.length + 1));
  const inner = outermost.length < layer.length ? findCorpusFolder(outermost.map(open)) : '';
  if (inner.startsWith(`${LAYER_FOLDER}/`))
    layer = layer.filter((path) => !path.normalize().startsWith(`${inner}/`));

  const manifest = readManifest(layer.map(open), report, cache);
  const { contents, corpusFolder } = manifest;
  const sources = corpusPaths(corpusFolder, paths).map(open);
  const start = (layer[0] ? open(layer[0]) : new SourceFile(LAYER_FOLDER)).span();
  if (!layer.length && !isTooLarge) {
    report.error('manifest.empty', start, `${LAYER_FOLDER}/ is missing or contains no .yaml files`);
  }
  if (!report.failures && !contents.some(({ tools }) => tools?.length)) {
    const isExplained = contents.some(({ faults }) => report.escalate(faults?.get('tools')));
    // An explicit empty list is how a new layer starts.
    const severity = contents.some(({ tools }) => tools) ? 'warn' : 'error';
    if (!isExplained)
      report[severity]('manifest.tools', start, 'the layer has no tools; list one under "tools"');
  }
  const corpus = new Corpus(sources, report, cache);
  if (layer.length && !sources.length) {
    const message = `corpus directory not found, or it has no .yaml files: ${quote(corpusFolder)}`;
    corpus.lost.all =
      contents.map(({ faults }) => faults?.get('corpus')).find(Boolean) ??
      report.warn('build.corpus-missing', manifest.corpus ? spanIn(manifest.corpus) : start, message);
    report.escalate(corpus.lost.all);
  }
  return { manifest, corpus };
}

/**
 * Compiles a tool layer and its corpus. It never throws: whatever is wrong comes back as diagnostics.
 * `folderName` names a layer that does not name itself. Pass one `cache` to each compile of a layer being edited.
 */
export function compile(files: SourceFiles, folderName: string, cache?: ParseCache): Compilation {
  cache?.startCompile();
  const report = new Report();
  const { manifest, corpus } = readSources(files, report, cache);
  const resolver = new Resolver(corpus, report);
  const entries = manifest.contents.flatMap(({ tools = [] }) => tools);
  checkUnique(entries, 'tool', report);
  const contexts = entries.map((entry) => new ToolContext(entry, resolver));
  const tools = contexts.map(compileTool);
  const journeys = manifest.contents.flatMap(({ journeys = [] }) => journeys);
  const ignoreRequests = ignoredRequests(manifest, report);
  const views = corpus.views.filter(({ route }) => route);
  const info = {
    views: views.map(({ name, route, url }) => ({
      name: name.value,
      route,
      ...(url && { url }),
      file: name.file.path,
    })),
    origins: corpus.origins,
    journeys: compileJourneys(journeys, tools, manifest.lost, report),
    corpusFolder: manifest.corpusFolder,
  };
  const ir: IR = {
    version: IR_VERSION,
    name: manifest.name ?? folderName.normalize(),
    views: views.map(({ name, route }) => ({ name: name.value, route })),
    tools,
    ...(corpus.privacy.length && { privacy: corpus.privacy }),
    ...(ignoreRequests.length && { ignoreRequests }),
  };
  const sound = report.failures ? undefined : ir;
  let plans: Plans | undefined;
  return {
    ir: sound,
    info,
    diagnostics: report.diagnostics(),
    plans: () => (plans ??= compilePlans(files, sound)),
    ...editorSupport(corpus, contexts),
  };
}
