import { homeUrl } from '../../compiler/home-url';
import type { LayerInfo } from '../../compiler/types';
import type { LaunchOptions } from '../browser/flags';
import type { ProjectPath } from '../project/target';
import { sessionAt } from './client';
import type { PageState } from './protocol';
import { startHost, type Host } from './start';

export interface BrowserFlags extends LaunchOptions {
  url?: string;
  devtools?: boolean;
}

export function startUrl({ url }: BrowserFlags, info: LayerInfo): string {
  const start = url ?? homeUrl(info);
  if (!start) throw new Error('no view of this layer has a url to start on. Name one with --url');
  return start;
}

/** Starts a browser on a page. Resolves to undefined if one is already running under this key. */
export async function startOnPage(
  key: string,
  target: ProjectPath,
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
