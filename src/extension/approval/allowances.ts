/** The tools that are allowed for good. Each has a record of its own, so no change reads another. */
import { encode, tryDecode } from '../records';
import type { Allowance } from './protocol';

const storage = chrome.storage.local;

const prefixOf = (origin: string): string => `allowed:${origin} `;
const keyOf = ({ origin, layerId, tool }: Allowance): string => `${prefixOf(origin)}${layerId} ${tool}`;

export const allow = (allowance: Allowance): Promise<void> =>
  storage.set({ [keyOf(allowance)]: encode(allowance) });

export const revoke = (allowance: Allowance): Promise<void> => storage.remove(keyOf(allowance));

export const isAllowed = async (allowance: Allowance): Promise<boolean> =>
  Boolean(tryDecode((await storage.get(keyOf(allowance)))[keyOf(allowance)]));

export async function allowancesOn(origin: string): Promise<Allowance[]> {
  const keys = (await storage.getKeys()).filter((key) => key.startsWith(prefixOf(origin)));
  return Object.values(await storage.get(keys)).flatMap((record) => tryDecode<Allowance>(record) ?? []);
}
