import { existsSync, realpathSync, statSync, watch, type FSWatcher } from 'node:fs';
import { basename, dirname } from 'node:path';

/** A save is often several writes. */
export const SAVE_QUIET_MS = 40;

interface Watched {
  watcher: FSWatcher;
  /** The entries that matter, unless all do. */
  names: Set<string> | 'all';
}

/**
 * Watches exactly the files and folders that a build read or looked for. A file is watched through its
 * folder, since editors save by replacing it.
 */
export class PathWatcher {
  readonly #folders = new Map<string, Watched>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Call it before the path is read, so that no change can fall between the two. */
  add(path: string): void {
    if (!existsSync(dirname(path))) return this.add(dirname(path));
    this.#watch(dirname(path), basename(path));
    if (!existsSync(path)) return;
    const real = realpathSync(path);
    if (statSync(real).isDirectory()) this.#watch(real);
    else this.#watch(dirname(real), basename(real));
  }

  clear(): void {
    for (const { watcher } of this.#folders.values()) watcher.close();
    this.#folders.clear();
  }

  #watch(folder: string, name?: string): void {
    let watched = this.#folders.get(folder);
    if (!watched) {
      const watcher = watch(folder, (_, changed) => {
        const { names } = watched!;
        if (names === 'all' || !changed || names.has(changed)) this.#onChange();
      });
      watched = { watcher: watcher.on('error', this.#onChange), names: new Set() };
      this.#folders.set(folder, watched);
    }
    if (name === undefined) watched.names = 'all';
    else if (watched.names !== 'all') watched.names.add(name);
  }
}
