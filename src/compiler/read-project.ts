import { decodeFile, unreadableFault } from './decode';
import { toDiagnostic, type Fault } from './diagnostics/report';
import { findCorpusFolder } from './layer/manifest';
import { LIMITS } from './limits';
import {
  isPlanName,
  isSkippedFolder,
  isYamlName,
  joinPath,
  LAYER_FOLDER,
  layerPaths,
  OUTER_PLAN_FOLDER,
  PLAN_FOLDER,
} from './paths';
import { whyNotOurs } from './plan/recognise';
import { limitFault, sizeFault } from './size';
import { SourceFile } from './source';
import type { Diagnostic, FolderReader, SourceFiles } from './types';

/** Few enough to stay far below any limit on open files. */
const FILES_AT_ONCE = 32;

interface Read {
  files: SourceFiles;
  diagnostics: Diagnostic[];
}

class ProjectReader {
  readonly files: SourceFiles = {};
  readonly diagnostics: Diagnostic[] = [];
  readonly #reader: FolderReader;
  readonly #sizes: { path: string; size: number }[] = [];
  readonly #isWanted: (name: string) => boolean;
  #folders = 0;
  #isRefused = false;

  constructor(reader: FolderReader, isWanted = isYamlName) {
    this.#reader = reader;
    this.#isWanted = isWanted;
  }

  async read(folder: string, inCorpus: boolean): Promise<void> {
    const paths = (await this.#list(folder, inCorpus))
      .filter((path) => !Object.hasOwn(this.files, path))
      .sort();
    this.#refuse(sizeFault([...this.#sizes, ...paths.map((path) => ({ path, size: 0 }))]));
    for (let at = 0; at < paths.length && !this.#isRefused; at += FILES_AT_ONCE) {
      const opened = await Promise.all(
        paths.slice(at, at + FILES_AT_ONCE).map(async (path) => {
          const blob = await this.#attempt(path, () => this.#reader.open(path));
          return blob ? [{ path, blob }] : [];
        }),
      );
      this.#sizes.push(...opened.flat().map(({ path, blob }) => ({ path, size: blob.size })));
      this.#refuse(sizeFault(this.#sizes));
      if (this.#isRefused) return;
      const decoded = await Promise.all(
        opened.flat().map(async ({ path, blob }) => ({ path, ...(await decodeFile(blob, path)) })),
      );
      for (const { path, text, diagnostics } of decoded) {
        if (text !== undefined) this.files[path] = text;
        this.diagnostics.push(...diagnostics);
      }
    }
  }

  async #list(folder: string, inCorpus: boolean): Promise<string[]> {
    if (++this.#folders > LIMITS.folders) {
      this.#refuse(limitFault(folder, `the layer and its corpus have more than ${LIMITS.folders} folders`));
    }
    if (this.#isRefused) return [];
    const entries = (await this.#attempt(folder, () => this.#reader.list(folder))) ?? [];
    const found = await Promise.all(
      entries.map(({ name, isFolder }) => {
        if (!isFolder) return this.#isWanted(name) ? [joinPath(folder, name)] : [];
        return isSkippedFolder(name, inCorpus) ? [] : this.#list(joinPath(folder, name), inCorpus);
      }),
    );
    return found.flat();
  }

  async #attempt<Result>(path: string, action: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await action();
    } catch (error) {
      this.diagnostics.push(toDiagnostic(unreadableFault(path, error)));
      return undefined;
    }
  }

  #refuse(fault: Fault | undefined): void {
    if (!fault || this.#isRefused) return;
    this.#isRefused = true;
    this.diagnostics.push(toDiagnostic(fault));
  }
}

/** `plans/` may be another tool's. So only its top is read, and what is not plainly ours is left out with a warning. */
async function readOuterPlans(reader: FolderReader): Promise<Read> {
  const list: FolderReader['list'] = async (path) =>
    (await reader.list(path))?.filter((one) => !one.isFolder);
  const outer = new ProjectReader({ list, open: (path) => reader.open(path) }, isPlanName);
  await outer.read(OUTER_PLAN_FOLDER, false);
  const { files, diagnostics } = outer;
  for (const [path, text] of Object.entries(files)) {
    const fault = whyNotOurs(new SourceFile(path, text));
    if (!fault) continue;
    diagnostics.push(toDiagnostic(fault));
    delete files[path];
  }
  // Whatever else it is, it may hold secrets.
  return { files, diagnostics: diagnostics.map((one) => ({ ...one, severity: 'warning', sourceLine: '' })) };
}

/**
 * Reads the YAML of `.sightkick/` and of its corpus, and the plans. Each diagnostic is an error that left a
 * file out, so do not use what the rest compiles to. A missing folder is for `compile` to report.
 * `unreadPlans` says why a plan was left out, which is nothing to the tools.
 */
export async function readProject(reader: FolderReader): Promise<Read & { unreadPlans: Diagnostic[] }> {
  const project = new ProjectReader(reader);
  const { files, diagnostics } = project;
  await project.read(LAYER_FOLDER, false);
  await project.read(
    findCorpusFolder(layerPaths(Object.keys(files)).map((path) => new SourceFile(path, files[path]))),
    true,
  );
  if (diagnostics.length || !Object.keys(files).length) return { files, diagnostics, unreadPlans: [] };
  const inner = new ProjectReader(reader, isPlanName);
  const [outer] = await Promise.all([readOuterPlans(reader), inner.read(PLAN_FOLDER, false)]);
  return {
    files: { ...files, ...inner.files, ...outer.files },
    diagnostics,
    unreadPlans: [...inner.diagnostics.map((one) => ({ ...one, sourceLine: '' })), ...outer.diagnostics],
  };
}
