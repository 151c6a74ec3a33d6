/** The layers and sites that a client may reach. */
import { homeUrl } from '../../compiler/home-url';
import { isYamlName } from '../../compiler/paths';
import type { SourceFiles } from '../../compiler/types';
import { activeView } from '../../ir/route';
import { originOf } from '../background/injection';
import * as store from '../background/store';
import { layersFor, type Client, type EnabledLayer } from './protocol';

export const originsOf = (layers: EnabledLayer[]): string[] => [
  ...new Set(layers.flatMap(({ origins }) => origins)),
];

/** A layer that cannot be read has no tools on any page either. */
export async function enabledLayers(): Promise<EnabledLayer[]> {
  const summaries = (await store.readLibrary()).layers.filter(({ origins }) => origins.length);
  const layers = await Promise.all(summaries.map(({ id }) => store.readLayer(id).catch(() => undefined)));
  return layers.flatMap((layer) => {
    if (!layer?.ir) return [];
    const { id, name, origins, ir, info } = layer;
    return { id, name, origins, ir, info };
  });
}

/** Throws if a client may use none. */
export async function usableLayers(client: Client): Promise<EnabledLayer[]> {
  if (await store.isPaused()) throw new Error('Sightkick is paused. The user can resume it in its popup');
  const all = await enabledLayers();
  const layers = layersFor(client, all);
  if (layers.length) return layers;
  if (all.length)
    throw new Error(
      `no enabled layer is named "${client.layer}" (enabled: ${all.map(({ name }) => name).join(', ')})`,
    );
  throw new Error('no layer is enabled on any site. The user can enable one in the Sightkick popup or panel');
}

/** Where a layer begins, if it is enabled on one site only. Among several, any choice would be a guess. */
export function startPageOf({ origins: [origin, another], info }: EnabledLayer): string | undefined {
  if (another) return undefined;
  const home = info && homeUrl(info);
  return originOf(home) === origin ? home : origin;
}

/** Throws unless a client may send a tab there. */
export async function checkAddress(layers: EnabledLayer[], url: string): Promise<void> {
  const origin = URL.canParse(url) && originOf(url);
  const here = layers.filter(({ origins }) => origin && origins.includes(origin));
  if (!origin || !here.length)
    throw new Error(
      `no layer is enabled on ${origin || url}. Layers are on: ${originsOf(layers).join(', ')}`,
    );
  if (!(await store.readSiteRecord(origin)).readOnly) return;
  // Loading an address can act too, as /logout does.
  const address = new URL(url);
  const isKnown = (layer: EnabledLayer): unknown =>
    address.href === `${origin}/` || activeView(layer.ir.views, address);
  if (!here.some(isKnown))
    throw new Error(`${origin} is limited to read-only tools, so only its views can be opened`);
}

/** With these, a client can name the components of a layer that it has no folder for. */
export async function sourceOf(client: Client, layerId: string): Promise<SourceFiles | null> {
  if (!(await usableLayers(client)).some(({ id }) => id === layerId))
    throw new Error('that layer is not enabled');
  const { files } = (await store.readLayer(layerId)).source ?? {};
  // Test plans are no part of the tools, and may hold a person's own data.
  return files ? Object.fromEntries(Object.entries(files).filter(([path]) => isYamlName(path))) : null;
}
