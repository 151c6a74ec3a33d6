import { isDeepStrictEqual } from 'node:util';
import type { LayerInfo } from '../../compiler/types';
import type { LaunchOptions } from '../browser/flags';
import { shellWord } from '../output';
import { homeUrl } from '../project/start-url';
import type { Target } from '../project/target';
import { sessionAt } from './client';
import type { PageState } from './protocol';
import { startHost, type Host } from './start';

export interface BrowserFlags extends LaunchOptions {
  url?: string;
  devtools?: boolean;
}

const LAUNCH_FLAGS: Record<keyof LaunchOptions, string> = {
  webmcp: '--webmcp',
  headless: '--headless',
  profile: '--profile',
  cdpPort: '--cdp-port',
  chromeFlag: '--chrome-flag',
  extensions: '--extensions',
};

export function startUrl({ url }: BrowserFlags, info: LayerInfo): string {
  const start = url ?? homeUrl(info);
  if (!start) throw new Error('no view of this layer has a url to start on. Name one with --url');
  return start;
}

/** A running browser cannot take on new flags, and must not seem to have. */
export async function checkLaunchFlags(key: string, flags: LaunchOptions): Promise<void> {
  const { launch, target } = await sessionAt(key).describe();
  const unmet = (Object.keys(LAUNCH_FLAGS) as (keyof LaunchOptions)[])
    .filter((name) => flags[name] !== undefined && !isDeepStrictEqual(flags[name], launch[name]))
    .map((name) => LAUNCH_FLAGS[name]);
  if (!unmet.length) return;
  const stop = `sightkick stop ${shellWord(target.path)}`;
  throw new Error(
    `a browser is already running, started without this ${unmet.join(', ')}. First run: ${stop}`,
  );
}

/** Starts a browser on a page. Resolves to undefined if one is already running under this key. */
export async function startOnPage(
  key: string,
  target: Target,
  flags: BrowserFlags & { url: string },
): Promise<{ host: Host; page: PageState } | undefined> {
  const host = await startHost(key, target, flags);
  if (!host) return undefined;
  try {
    return { host, page: await sessionAt(key).open({ url: flags.url, devtools: flags.devtools }) };
  } catch (error) {
    await host.stop();
    throw error;
  }
}
