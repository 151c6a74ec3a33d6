/** Keeps the extension's copy of a layer equal to the folder, or the IR file, that it came from. */
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { formatDiagnostic } from '../../compiler/format-diagnostic';
import { compileSource } from '../../extension/folder/compile-source';
import { inTurns } from '../../extension/folder/in-turns';
import { mergeFolder } from '../../extension/folder/merge';
import type { Layer, LayerChange, LayerSource } from '../../extension/layer';
import { messageOf } from '../../extension/rpc';
import type { Extension } from '../browser/extension';
import { errorsIn, loadProject, type Project } from '../project/load';
import { resolveTarget, type ProjectPath } from '../project/target';
import { PathWatcher, SAVE_QUIET_MS } from '../project/watch';
import { layerIdOf } from './address';

const hasPanelEdits = (source?: LayerSource): boolean => Object.keys(source?.baseline ?? {}).length > 0;

export class LayerSync {
  readonly id: string;
  readonly #commands: Extension['commands'];
  readonly #target: ProjectPath;
  readonly #report: (text: string) => void;
  readonly #inTurn = inTurns();
  readonly #watcher = new PathWatcher(() => this.#schedule());
  readonly #chosenOrigins = new Set<string>();
  #cleared?: Promise<void>;
  #timer: NodeJS.Timeout | undefined;
  /** Why the layer in force is not what was last saved. */
  #problem: string | undefined;
  #corpusOrigins: string[] = [];

  constructor(
    commands: Extension['commands'],
    key: string,
    target: ProjectPath,
    report: (text: string) => void,
  ) {
    this.id = layerIdOf(key);
    this.#commands = commands;
    this.#target = target;
    this.#report = report;
  }

  /** A profile that is used again still holds the layers of earlier starts, with their origins. */
  async #disableEarlierLayers(): Promise<void> {
    for (const { id, origins } of (await this.#commands.readLibrary()).layers) {
      if (!id.startsWith(layerIdOf(''))) continue;
      for (const origin of origins) await this.#commands.setEnabled(id, origin, false);
    }
  }

  /** The folder is compiled while the extension is still starting. */
  async start(): Promise<void> {
    await Promise.all([(this.#cleared = this.#disableEarlierLayers()), this.refresh()]);
    if (this.#problem) throw new Error(this.#problem);
  }

  /** Resolves to whether anything changed. A failure is kept for `warnings`. */
  refresh(): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#inTurn(async () => {
      const earlier = this.#problem;
      this.#problem = undefined;
      const saved = await this.#pull().catch((error: unknown) => void (this.#problem = messageOf(error)));
      return saved || this.#problem !== earlier;
    });
  }

  /** Waits for a save that has just been seen, so that a call straight after it meets the new version. */
  async warnings(): Promise<string[]> {
    await (this.#timer ? this.#follow() : this.#inTurn(async () => {}));
    return this.#problem ? [`the last good version of the layer is still in force:\n${this.#problem}`] : [];
  }

  async enableOn(origin: string): Promise<void> {
    this.#chosenOrigins.add(origin);
    if (!(await this.origins()).includes(origin)) await this.#commands.setEnabled(this.id, origin, true);
  }

  async origins(): Promise<string[]> {
    return (await this.#commands.readLibrary()).layers.find(({ id }) => id === this.id)?.origins ?? [];
  }

  /** Absent if it was removed in the panel. */
  async stored(): Promise<Layer | undefined> {
    const { layers } = await this.#commands.readLibrary();
    return layers.some(({ id }) => id === this.id) ? this.#commands.readLayer(this.id) : undefined;
  }

  /** Whether the browser holds a layer, or an edit, that no folder has. */
  async holdsPanelWork(): Promise<boolean> {
    const { layers } = await this.#commands.readLibrary();
    return layers.some(({ id }) => id !== this.id) || hasPanelEdits((await this.stored())?.source);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#watcher.clear();
  }

  #schedule(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#follow(), SAVE_QUIET_MS);
  }

  async #follow(): Promise<void> {
    if (!(await this.refresh())) return;
    this.#report(this.#problem ? `✗ the layer was not reloaded:\n${this.#problem}` : '✓ reloaded the layer');
  }

  async #pull(): Promise<boolean> {
    const { path } = this.#target;
    this.#watcher.clear();
    const project = await loadProject(resolveTarget(path), (visited) => this.#watcher.add(visited));
    await this.#cleared;
    const stored = await this.stored();
    const { ir, info, diagnostics, source } = this.#withPanelEdits(project, stored);

    const change: Partial<LayerChange> = { ...(ir && { ir, info }), ...(source && { source }) };
    const isNew = ([part, value]: [string, unknown]): boolean =>
      !isDeepStrictEqual(JSON.parse(JSON.stringify(value)), stored?.[part as keyof Layer]);
    const changed = Object.entries(change).some(isNew);
    if (changed) {
      const name = ir?.name ?? stored?.name ?? basename(path);
      const outcome = await this.#commands.saveLayer({
        ...change,
        id: this.id,
        name,
        baseRevision: stored?.revision,
      });
      if ('conflict' in outcome) return this.#pull();
    }
    if (!ir) throw new Error(errorsIn(diagnostics).map(formatDiagnostic).join('\n'));
    if (!stored) this.#corpusOrigins = [];
    await this.#followCorpus(info.origins);
    return changed;
  }

  #withPanelEdits(project: Project, stored?: Layer): Omit<Project, 'source'> & { source?: LayerSource } {
    if (!project.source) return { ...project, source: undefined };
    const empty = { folderName: basename(this.#target.path), files: {}, baseline: {} };
    const source = mergeFolder(stored?.source ?? empty, project.source.files);
    return { ...(hasPanelEdits(source) ? compileSource(source) : project), source };
  }

  /** Only what the corpus changed is applied, so an origin that was switched off in the panel stays off. */
  async #followCorpus(origins: string[]): Promise<void> {
    const earlier = this.#corpusOrigins;
    const added = origins.filter((origin) => !earlier.includes(origin));
    const dropped = earlier.filter((origin) => !origins.includes(origin) && !this.#chosenOrigins.has(origin));
    for (const origin of added) await this.#commands.setEnabled(this.id, origin, true);
    for (const origin of dropped) await this.#commands.setEnabled(this.id, origin, false);
    this.#corpusOrigins = origins;
  }
}
