import { newLayer } from '../../authoring/layer';
import { freeName } from '../../authoring/words';
import { worker } from '../../extension/client';
import { createLayer } from '../source/store';
import { selectLayer, useLibrary } from '../state/library';

/** Makes a layer with a view for this address, and enables it on its origin. */
export async function createLayerFor(url: string): Promise<void> {
  const { host, origin } = new URL(url);
  const taken = new Set(useLibrary.getState().library?.layers.map(({ name }) => name));
  const name = freeName(host.replace(/^www\./, '').replace(/[^\w.-]+/g, '-'), (one) => taken.has(one), '-');
  const id = await createLayer(name, newLayer(name, url));
  await worker.setEnabled(id, origin, true);
  await selectLayer(id);
}
