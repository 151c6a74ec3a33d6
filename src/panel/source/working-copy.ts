import { ParseCache } from '../../compiler/compile';
import type { Compilation, SourceFiles } from '../../compiler/types';
import { worker } from '../../extension/client';
import {
  changedPaths,
  folderFiles,
  isSameSource,
  mergeSaved,
  sourceOf,
  withUnixLineEnds,
} from '../../extension/folder/merge';
import type { Layer, LayerSource } from '../../extension/layer';
import { messageOf } from '../../extension/rpc';
import { compileSource } from '../../extension/folder/compile-source';
import { writeDraft } from './drafts';
import { TYPING_PAUSE_MS } from './typing-pause';
import { inTurns } from '../../extension/folder/in-turns';

/** A layer's files as this panel has them. */
export interface Source extends LayerSource {
  id: string;
  name: string;
  compilation: Compilation;
  /** The text that `compilation` is of. It trails `files` while someone types. */
  compiledFiles: SourceFiles;
  isSaved: boolean;
  /** Why the last save failed. */
  saveError?: string;
}

const RETRY_MS = 3000;

function storedSource(source: LayerSource): LayerSource {
  return sourceOf(source.folderName, withUnixLineEnds(source.files), withUnixLineEnds(folderFiles(source)));
}

/**
 * Keeps one layer's files in step with the layer store. A change is first written to a draft, then
 * compiled, then saved against the revision that it was made on. If the store has moved on, what it
 * holds is merged in and the save is tried again.
 */
export class WorkingCopy {
  readonly #id: string;
  readonly #publish: (source: Source) => void;
  readonly #inTurn = inTurns();
  readonly #cache = new ParseCache();
  #name: string;
  #revision: number;
  #saved: LayerSource;
  /** A save that got no answer, and so may or may not have been stored. */
  #sent?: LayerSource;
  #current: LayerSource;
  #compiled: { files: SourceFiles; compilation: Compilation };
  #saveError?: string;
  #timer?: ReturnType<typeof setTimeout>;
  #isClosed = false;

  constructor(layer: Layer, source: LayerSource, publish: (source: Source) => void) {
    this.#id = layer.id;
    this.#name = layer.name;
    this.#revision = layer.revision;
    this.#saved = this.#current = storedSource(source);
    this.#compiled = { files: this.#current.files, compilation: compileSource(this.#current, this.#cache) };
    this.#publish = publish;
    if (!layer.ir && this.#compiled.compilation.ir) {
      // The stored IR is damaged, and a save replaces it.
      this.#saved = { ...this.#saved };
      this.#saveIn(0);
    }
    this.#changed();
  }

  get source(): LayerSource {
    return this.#current;
  }

  /** Takes a change now, and saves it once typing pauses. Returns whether it is in a draft until then. */
  change(next: LayerSource): boolean {
    this.#current = isSameSource(next, this.#saved) ? this.#saved : next;
    const isSafe = this.#changed();
    this.#saveIn(isSafe ? TYPING_PAUSE_MS : 0);
    return isSafe;
  }

  /** Resolves once every open tab has the change. After a failure it keeps trying. */
  save(): Promise<void> {
    clearTimeout(this.#timer);
    return this.#inTurn(async () => {
      try {
        let isDone = false;
        while (!isDone && !this.#isClosed && this.#current !== this.#saved) isDone = await this.#push();
        this.#saveError = undefined;
      } catch (error) {
        this.#saveError = messageOf(error);
        this.#saveIn(RETRY_MS);
        throw error;
      } finally {
        if (this.#current === this.#saved) this.#compile();
        this.#changed();
      }
    });
  }

  /** Takes in what was saved elsewhere, if the store is past this copy. */
  catchUp(revision: number): Promise<void> {
    return this.#inTurn(async () => {
      if (revision > this.#revision) await this.#pull();
    });
  }

  /** For a layer that was removed. */
  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    writeDraft(this.#id, {}, {});
  }

  #saveIn(delayMs: number): void {
    clearTimeout(this.#timer);
    // A failure is published as `saveError`.
    this.#timer = setTimeout(() => this.save().catch(() => {}), delayMs);
  }

  #compile(): Compilation {
    const { files } = this.#current;
    const isFresh = !changedPaths(files, this.#compiled.files).length;
    this.#compiled = {
      files,
      compilation: isFresh ? this.#compiled.compilation : compileSource(this.#current, this.#cache),
    };
    return this.#compiled.compilation;
  }

  /** Returns false if the store had moved on. */
  async #push(): Promise<boolean> {
    const unanswered = this.#sent;
    const source = (this.#sent = this.#current);
    const { ir, info } = this.#compile();
    const outcome = await worker.saveLayer({
      id: this.#id,
      baseRevision: this.#revision,
      name: ir?.name ?? this.#name,
      source,
      ...(ir && { ir, info }),
    });
    if ('conflict' in outcome) {
      this.#sent = unanswered;
      await this.#pull();
      return false;
    }
    this.#saved = source;
    this.#sent = undefined;
    this.#name = outcome.saved.name;
    this.#revision = outcome.saved.revision;
    return true;
  }

  async #pull(): Promise<void> {
    const { name, revision, source } = await worker.readLayer(this.#id);
    const theirs = source ? storedSource(source) : this.#saved;
    const isOwn = this.#sent && isSameSource(this.#sent, theirs);
    const merged = isOwn ? this.#current : mergeSaved(this.#saved, this.#current, theirs);
    this.#sent = undefined;
    this.#current = isSameSource(merged, theirs) ? theirs : merged;
    this.#saved = theirs;
    this.#name = name;
    this.#revision = revision;
    this.#compile();
    // At once, or the editor's next keystroke would be made on the text before the merge.
    this.#changed();
  }

  /** Returns whether what is unsaved would outlive this panel. */
  #changed(): boolean {
    if (this.#isClosed) return true;
    const isSafe = writeDraft(this.#id, this.#current.files, this.#saved.files, this.#sent?.files);
    this.#publish({
      ...this.#current,
      id: this.#id,
      name: this.#name,
      compilation: this.#compiled.compilation,
      compiledFiles: this.#compiled.files,
      isSaved: this.#current === this.#saved,
      saveError: this.#saveError,
    });
    return isSafe;
  }
}
