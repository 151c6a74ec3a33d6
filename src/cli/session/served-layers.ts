import { createHash } from 'node:crypto';
import type { Layer, LayerSummary } from '../../extension/layer';
import type { Remote, TabStatus, WorkerCommands } from '../../extension/messages';
import { isOn } from '../browser/tabs';
import type { ServedLayer } from './protocol';

/** The enabled layers of a browser. Each is fetched again only when it has been saved. */
export class ServedLayers {
  readonly #fetched = new Map<string, Layer>();

  /** The layer `firstId` comes first, and so keeps a tool name that another shares. */
  constructor(
    private readonly commands: Pick<Remote<WorkerCommands>, 'readLibrary' | 'readLayer'>,
    private readonly firstId?: string,
  ) {}

  async #summaries(): Promise<LayerSummary[]> {
    const { layers } = await this.commands.readLibrary();
    return layers
      .filter(({ origins }) => origins.length)
      .sort((a, b) => Number(b.id === this.firstId) - Number(a.id === this.firstId));
  }

  async list(): Promise<ServedLayer[]> {
    const served: ServedLayer[] = [];
    for (const { id, savedAt, revision, origins } of await this.#summaries()) {
      let layer = this.#fetched.get(id);
      if (layer?.savedAt !== savedAt || layer.revision !== revision)
        this.#fetched.set(id, (layer = await this.commands.readLayer(id)));
      if (layer.ir) served.push({ id, ir: layer.ir, info: layer.info, origins });
    }
    return served;
  }

  /** Differs whenever the layers or these tools do. */
  async digestWith({ offered }: Pick<TabStatus, 'offered'> = { offered: [] }): Promise<string> {
    const text = JSON.stringify([offered, await this.#summaries()]);
    return createHash('sha256').update(text).digest('hex');
  }

  /** Whether the layers still have this digest, and this one is enabled at the URL. */
  async isAsKnown(digest: string, layerId: string, url?: string): Promise<boolean> {
    const origins = (await this.#summaries()).find(({ id }) => id === layerId)?.origins ?? [];
    return isOn(origins, url) && digest === (await this.digestWith());
  }
}
