/**
 * The layout of `storage.local`. Only the worker writes it; a content script reads its own site from it
 * directly, so that a page's tools do not wait for the worker to wake.
 */
import type { IR } from '../ir/types';
import type { Site } from '../webmcp/offer';

export const FORMAT = 1;

export const SETTINGS_KEY = 'settings';
export const siteKey = (origin: string): string => `site:${origin}`;
export const layerKey = (id: string): string => `layer:${id}`;
export const irKey = (id: string): string => `ir:${id}`;
export const infoKey = (id: string): string => `info:${id}`;
export const sourceKey = (id: string): string => `source:${id}`;

export interface Settings {
  paused: boolean;
}

export interface SiteRecord {
  /** In the order in which they were enabled. */
  layers: string[];
  readOnly: boolean;
}

/** The data is kept as JSON text, which storage reads and writes several times faster than objects. */
export const encode = (data: unknown): object => ({ format: FORMAT, json: JSON.stringify(data) });

/** Throws if the record cannot be read. */
export function decode<Data>(record: unknown): Data {
  const { format, json } = Object(record) as { format?: unknown; json: string };
  if (typeof format === 'number' && format > FORMAT)
    throw new Error('it was saved by a newer version of Sightkick');
  try {
    const data: unknown = format === FORMAT && JSON.parse(json);
    if (data && typeof data === 'object') return data as Data;
  } catch {
    // Reported below, like any other damage.
  }
  throw new Error('its stored record is damaged');
}

/** For records whose damage is reported elsewhere, or costs nothing but a setting. */
export function tryDecode<Data>(record: unknown): Data | undefined {
  try {
    return record === undefined ? undefined : decode<Data>(record);
  } catch {
    return undefined;
  }
}

export function decodeSite(record: unknown): SiteRecord {
  const site = tryDecode<SiteRecord>(record);
  return { layers: Array.isArray(site?.layers) ? site.layers : [], readOnly: Boolean(site?.readOnly) };
}

export async function readSite(origin: string): Promise<Site> {
  const records = await chrome.storage.local.get([SETTINGS_KEY, siteKey(origin)]);
  const { layers: ids, readOnly } = decodeSite(records[siteKey(origin)]);
  const irs = ids.length ? await chrome.storage.local.get(ids.map(irKey)) : {};
  const layers = ids.flatMap((id) => {
    const ir = tryDecode<IR>(irs[irKey(id)]);
    return Array.isArray(ir?.tools) ? [{ id, ir }] : [];
  });
  return { layers, readOnly, paused: tryDecode<Settings>(records[SETTINGS_KEY])?.paused };
}
