/**
 * The person's model. It is kept in the panel's `localStorage`, which belongs to the extension's origin:
 * content scripts can read `chrome.storage.local`, but not this.
 */
import { PROVIDERS, type ModelChoice } from './providers';

const STORAGE_KEY = 'ask-model';
const FORMAT = 1;

export const DEFAULT_TURNS = 20;
export const MOST_TURNS = 200;

export interface Settings extends ModelChoice {
  keepsKey: boolean;
  /** Requests to the model for each message of the person's. */
  maxTurns: number;
}

export function whyNotAddress(address: string): string | undefined {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) return 'The address must begin with http:// or https://.';
  if (url.username || url.password || url.search || url.hash)
    return 'The address may not hold a user name, a password, a ? or a #.';
}

/** A header cannot carry anything else, and the browser's refusal would read as a network failure. */
export const whyNotKey = (key: string): string | undefined =>
  /[^!-~]/.test(key) ? 'The key holds a space or a character that no key has. Copy it again.' : undefined;

/** The libraries add the endpoint themselves, and people often paste it too. */
export const baseOf = (address: string): string =>
  address.trim().replace(/(\/(chat\/completions|responses|messages))?\/*$/, '');

export function isUnencrypted(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === 'http:' && !/^(localhost|127(\.\d+){3}|\[::1])$/.test(url.hostname);
}

export const lacksKey = ({ provider, key }: ModelChoice): boolean => !key && provider !== 'compatible';

export function storeSettings(settings: Settings): void {
  const key = settings.keepsKey ? settings.key : '';
  localStorage.setItem(STORAGE_KEY, JSON.stringify({ format: FORMAT, ...settings, key }));
}

export const forgetSettings = (): void => localStorage.removeItem(STORAGE_KEY);

export function storedSettings(): Settings | undefined {
  try {
    const { format, ...settings } = JSON.parse(localStorage.getItem(STORAGE_KEY)!) as Settings & {
      format: number;
    };
    const isUsable = format === FORMAT && settings.provider in PROVIDERS && !whyNotAddress(settings.address);
    return isUsable ? settings : undefined;
  } catch {
    return undefined;
  }
}
