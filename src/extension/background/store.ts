/** The layer store. Each change is one write, so a failed one leaves everything as it was. */
import type { LayerInfo } from '../../compiler/types';
import type { IR } from '../../ir/types';
import type { Layer, LayerChange, LayerSource, LayerSummary, Library, SaveOutcome } from '../layer';
import * as records from '../records';
import { decode, encode, infoKey, irKey, layerKey, siteKey, sourceKey, type SiteRecord } from '../records';
import { messageOf } from '../rpc';

type LayerRecord = Omit<LayerSummary, 'id' | 'origins'>;

const storage = chrome.storage.local;

/** Changes take turns, since each reads what it then writes. */
function exclusively<Result>(change: () => Promise<Result>): Promise<Result> {
  return navigator.locks.request('layer-store', change) as Promise<Result>;
}

async function write(items: Record<string, object>): Promise<void> {
  try {
    await storage.set(items);
  } catch (error) {
    throw new Error(`The change could not be stored, and nothing was changed: ${messageOf(error)}`, {
      cause: error,
    });
  }
}

/** The records under a prefix, by the rest of their key. */
async function readAll(prefix: string): Promise<[string, unknown][]> {
  const keys = (await storage.getKeys()).filter((key) => key.startsWith(prefix));
  return Object.entries(await storage.get(keys)).map(([key, record]) => [key.slice(prefix.length), record]);
}

export async function readSites(): Promise<Map<string, SiteRecord>> {
  return new Map(
    (await readAll(siteKey(''))).map(([origin, record]) => [origin, records.decodeSite(record)]),
  );
}

export async function readSiteRecord(origin: string): Promise<SiteRecord> {
  return records.decodeSite((await storage.get(siteKey(origin)))[siteKey(origin)]);
}

const originsOf = (id: string, sites: Map<string, SiteRecord>): string[] =>
  [...sites].filter(([, site]) => site.layers.includes(id)).map(([origin]) => origin);

function decodeLayer(record: unknown): LayerRecord {
  const layer = decode<LayerRecord>(record);
  if (typeof layer.name !== 'string' || !Number.isInteger(layer.revision))
    throw new Error('its stored record is damaged');
  return layer;
}

export async function isPaused(): Promise<boolean> {
  const { [records.SETTINGS_KEY]: record } = await storage.get(records.SETTINGS_KEY);
  return Boolean(records.tryDecode<records.Settings>(record)?.paused);
}

export async function readLibrary(): Promise<Library> {
  const [sites, layers, paused] = await Promise.all([readSites(), readAll(layerKey('')), isPaused()]);
  const readOnlyOrigins = [...sites].filter(([, site]) => site.readOnly).map(([origin]) => origin);
  const library: Library = { layers: [], damaged: [], readOnlyOrigins, paused };
  for (const [id, record] of layers) {
    try {
      library.layers.push({ ...decodeLayer(record), id, origins: originsOf(id, sites) });
    } catch (error) {
      library.damaged.push({ id, problem: messageOf(error) });
    }
  }
  library.layers.sort((a, b) => a.name.localeCompare(b.name));
  return library;
}

export async function readLayer(id: string): Promise<Layer> {
  const [sites, stored] = await Promise.all([
    readSites(),
    storage.get([layerKey, irKey, infoKey, sourceKey].map((key) => key(id))),
  ]);
  if (!(layerKey(id) in stored)) throw new Error('This layer has been removed.');
  try {
    const layer = decodeLayer(stored[layerKey(id)]);
    const source = layer.hasSource ? decode<LayerSource>(stored[sourceKey(id)]) : undefined;
    // A layer with source can compile its IR again, so only one without needs it whole.
    const ir = (source || !layer.toolCount ? records.tryDecode : decode)<IR>(stored[irKey(id)]);
    const info = records.tryDecode<LayerInfo>(stored[infoKey(id)]);
    return { ...layer, id, origins: originsOf(id, sites), ir, info, source };
  } catch (error) {
    throw new Error(`This layer cannot be opened: ${messageOf(error)}.`, { cause: error });
  }
}

export function saveLayer({
  id = crypto.randomUUID(),
  baseRevision,
  name,
  ir,
  info,
  source,
}: LayerChange): Promise<SaveOutcome> {
  return exclusively(async () => {
    const [sites, stored] = await Promise.all([readSites(), storage.get(layerKey(id))]);
    const before = records.tryDecode<LayerRecord>(stored[layerKey(id)]);
    const origins = originsOf(id, sites);
    if (baseRevision && !(layerKey(id) in stored)) throw new Error('This layer has been removed.');
    if (before && baseRevision !== undefined && baseRevision !== before.revision) {
      return { conflict: { ...before, id, origins } };
    }
    const layer: LayerRecord = {
      name,
      revision: (before?.revision ?? 0) + 1,
      savedAt: Date.now(),
      toolCount: ir?.tools.length ?? before?.toolCount ?? 0,
      hasSource: source === undefined ? Boolean(before?.hasSource) : source !== null,
    };
    await write({
      [layerKey(id)]: encode(layer),
      ...(ir && { [irKey(id)]: encode(ir) }),
      ...(info && { [infoKey(id)]: encode(info) }),
      ...(source && { [sourceKey(id)]: encode(source) }),
    });
    if (source === null) await storage.remove(sourceKey(id));
    return { saved: { ...layer, id, origins } };
  });
}

async function writeSite(origin: string, site: SiteRecord): Promise<void> {
  if (site.layers.length || site.readOnly) await write({ [siteKey(origin)]: encode(site) });
  else await storage.remove(siteKey(origin));
}

/** Returns the origins that the layer was enabled on. */
export function removeLayer(id: string): Promise<string[]> {
  return exclusively(async () => {
    const sites = await readSites();
    // First, so that a full disk has room for the rest.
    await storage.remove([layerKey, irKey, infoKey, sourceKey].map((key) => key(id)));
    const origins = originsOf(id, sites);
    for (const origin of origins) {
      const site = sites.get(origin)!;
      await writeSite(origin, { ...site, layers: site.layers.filter((other) => other !== id) });
    }
    return origins;
  });
}

function changeSite(origin: string, change: (site: SiteRecord) => Promise<SiteRecord>): Promise<void> {
  return exclusively(async () => {
    // A `*` would be a wildcard in the script's match pattern.
    if (URL.parse(origin)?.origin !== origin || !/^https?:[^*]+$/.test(origin) || origin.includes('%')) {
      throw new Error(`"${origin}" is not an http or https origin, such as https://example.com`);
    }
    await writeSite(origin, await change(await readSiteRecord(origin)));
  });
}

export function setEnabled(id: string, origin: string, enabled: boolean): Promise<void> {
  return changeSite(origin, async (site) => {
    if (!enabled) return { ...site, layers: site.layers.filter((other) => other !== id) };
    if (!(layerKey(id) in (await storage.get(layerKey(id))))) throw new Error('This layer has been removed.');
    return { ...site, layers: [...new Set([...site.layers, id])] };
  });
}

export const setReadOnly = (origin: string, readOnly: boolean): Promise<void> =>
  changeSite(origin, async (site) => ({ ...site, readOnly }));

export const setPaused = (paused: boolean): Promise<void> =>
  write({ [records.SETTINGS_KEY]: encode({ paused }) });
