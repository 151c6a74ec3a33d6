/** Serves the layers that are stored in a person's own browser. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { layersFor, type EnabledLayer } from '../../extension/attach/protocol';
import type { Backend } from '../mcp/backend';
import { ask } from '../session/client';
import { chooseProfile, isConnected, reachProfile } from './find-profile';
import { relayKey, type Profile } from './profiles';
import { attachedSession, type AttachFlags } from './session';

const RETRY_MS = 1000;

/** The one layer that the flags name, or else all. Throws if the browser has never told of any. */
export async function storedLayers({ browser, layer }: AttachFlags): Promise<EnabledLayer[]> {
  const { layers } = await chooseProfile(browser);
  const named = layersFor({ layer }, layers);
  if (layer === undefined || named.length === 1) return named;
  const names = layers.map(({ name }) => name).join(', ') || 'none';
  throw new Error(`--layer must name exactly one enabled layer (enabled: ${names})`);
}

export function attachedBackend({ browser, layer }: AttachFlags): Backend {
  const client = { id: randomUUID(), name: 'An MCP client', layer };
  const closing = new AbortController();
  /** Once chosen it stays, so that closing one profile never sends a call to another person's account. */
  let name = browser;
  let onConnected = (): void => {};
  let staying: Promise<void> | undefined;

  const chosen = (): Promise<Profile | undefined> => chooseProfile(name).catch(() => undefined);

  async function connectedName(): Promise<string | undefined> {
    const profile = await chosen();
    return profile && (await isConnected(profile)) ? (name ??= profile.name) : undefined;
  }

  /** Keeps the client in the popup's list, and notices a browser that comes later. */
  async function stay(): Promise<void> {
    for (const { signal } = closing; ; await sleep(RETRY_MS, undefined, { signal })) {
      if (!(await connectedName())) continue;
      onConnected();
      await ask(relayKey(name!), { command: 'stay', args: [], client }, signal).catch(() => {});
    }
  }

  return {
    introduce(clientName) {
      client.name = clientName ?? client.name;
      staying ??= stay().catch(() => {});
    },
    running: async (signal) => ((await connectedName()) ? attachedSession(name!, client, signal) : undefined),
    reach: async (signal) => attachedSession((name = await reachProfile(name, signal)), client, signal),
    async layersAtRest(onChange) {
      onConnected = onChange;
      return layersFor(client, (await chosen())?.layers ?? []);
    },
    async close() {
      closing.abort();
      await staying;
    },
  };
}
