import { readProject } from '../../compiler/read-project';
import type { Diagnostic, SourceFiles } from '../../compiler/types';
import { refuseConflicts } from '../../extension/folder/conflicts';
import { isGranted } from '../../extension/folder/links';
import { folderFiles, patchFiles, sourceOf, toUnixLineEnds } from '../../extension/folder/merge';
import { messageOf } from '../../extension/rpc';
import { inTurns } from '../../extension/folder/in-turns';
import { areThere, folderAt, handleReader, parentOf } from './readers';
import { changeSource, openCopy, takeInFolder } from './store';

export interface FolderStatus {
  state: 'watching' | 'lapsed';
  /** Why the folder's latest version was not taken in. */
  problem?: string;
  /** Why some of its plans were not. */
  unreadPlans?: Diagnostic[];
}

declare class FileSystemObserver {
  constructor(callback: () => void);
  observe(handle: FileSystemHandle): Promise<void>;
  disconnect(): void;
}

/** One save raises several events. */
const SETTLE_MS = 25;
/** An editor may empty or remove a file for a moment while it saves it. */
const SLOW_SAVE_MS = 300;
/** After a failed read, the observer may be on a folder that is no longer there. */
const LOOK_AGAIN_MS = 1000;

const GONE = 'Its files are gone. The layer keeps those it had, and follows them when they are back.';

/** Keeps a layer in step with its folder. Only the folders that are read are observed, never `node_modules`. */
export class FolderWatch {
  readonly handles: FileSystemDirectoryHandle[];
  readonly #layerId: string;
  readonly #report: (status: FolderStatus) => void;
  readonly #inTurn = inTurns();
  #observer?: FileSystemObserver;
  #timer?: ReturnType<typeof setTimeout>;
  #unreadPlans: Diagnostic[] = [];
  #isStopped = false;

  constructor(layerId: string, handles: FileSystemDirectoryHandle[], report: (status: FolderStatus) => void) {
    this.handles = handles;
    this.#layerId = layerId;
    this.#report = (status) => this.#isStopped || report(status);
  }

  /** Takes in the folder as it is now. Whatever goes wrong is reported. */
  refresh(): Promise<void> {
    return this.#inTurn(() => this.#takeIn()).catch(() => {});
  }

  /** Writes the panel's edits, after taking in whatever changed in the folder. */
  write(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#takeIn();
      const { files, baseline } = (await openCopy(this.#layerId))!.source;
      refuseConflicts(files);
      const written: typeof baseline = {};
      try {
        for (const [path, known] of Object.entries(baseline)) {
          await this.#writeFile(path, files[path], known);
          written[path] = files[path] ?? null;
        }
      } finally {
        await changeSource(this.#layerId, (source) =>
          sourceOf(source.folderName, source.files, patchFiles(folderFiles(source), written)),
        );
      }
    });
  }

  stop(): void {
    this.#isStopped = true;
    this.#observer?.disconnect();
    clearTimeout(this.#timer);
  }

  #refreshIn(delayMs: number): void {
    clearTimeout(this.#timer);
    if (!this.#isStopped) this.#timer = setTimeout(() => this.refresh(), delayMs);
  }

  async #takeIn(): Promise<void> {
    let files: SourceFiles;
    try {
      files = await this.#read();
      const copy = await openCopy(this.#layerId);
      const known = copy ? folderFiles(copy.source) : {};
      if (Object.keys(known).some((path) => known[path] && !files[path])) {
        await new Promise((resolve) => setTimeout(resolve, SLOW_SAVE_MS));
        files = await this.#read();
      }
      if (Object.keys(known).length && !Object.keys(files).length) throw new Error(GONE);
    } catch (error) {
      const isLapsed = !(await isGranted(this.handles, 'read'));
      const problem = (await areThere(this.handles)) ? messageOf(error) : GONE;
      this.#report(isLapsed ? { state: 'lapsed' } : { state: 'watching', problem });
      if (!isLapsed) this.#refreshIn(LOOK_AGAIN_MS);
      throw error;
    }
    this.#report({ state: 'watching', unreadPlans: this.#unreadPlans });
    if (!this.#isStopped) await takeInFolder(this.#layerId, files);
  }

  /** A new observer starts before the old one ends, so a folder that was replaced is still followed. */
  async #read(): Promise<SourceFiles> {
    const observer = new FileSystemObserver(() => this.#refreshIn(SETTLE_MS));
    try {
      const app = await folderAt(this.handles, '');
      if (app) await observer.observe(app);
      const reader = handleReader(this.handles, (folder) => observer.observe(folder));
      const { files, diagnostics, unreadPlans } = await readProject(reader);
      this.#unreadPlans = unreadPlans.filter(({ severity }) => severity === 'error');
      const [error] = diagnostics;
      if (error) throw new Error(`${error.file}: ${error.message}`);
      return files;
    } finally {
      this.#observer?.disconnect();
      this.#observer = observer;
      if (this.#isStopped) observer.disconnect();
    }
  }

  /** `known` is what the file held when it was last read. */
  async #writeFile(path: string, text: string | undefined, known: string | null): Promise<void> {
    const [folder, name] = await parentOf(this.handles, path, { create: true });
    const file = await folder.getFileHandle(name, { create: true });
    const found = await (await file.getFile()).text();
    if (toUnixLineEnds(found) !== (known ?? '')) {
      throw new Error(`${path} has just changed in the folder, so it was not written. Try again.`);
    }
    if (text === undefined) return folder.removeEntry(name);
    const stream = await file.createWritable();
    await stream.write(found.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
    await stream.close();
  }
}
