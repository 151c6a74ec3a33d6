import { isDeepStrictEqual } from 'node:util';
import { usesWebMcp, type LaunchOptions } from '../browser/flags';
import { note, shellWord, warn } from '../output';
import { brokenLayer } from '../project/broken';
import { buildOrFail, loadProject, located } from '../project/load';
import { resolveTarget, type ProjectPath } from '../project/target';
import { sessionKey } from '../session/address';
import { isRunning, type Session } from '../session/client';
import { requireSession } from '../session/locate';
import { startOnPage, startUrl, type BrowserFlags } from '../session/open';
import type { PageState, SessionConfig } from '../session/protocol';
import { untilInterrupted } from '../session/start';
import { describePage } from './list';

interface Flags extends BrowserFlags {
  start: boolean;
  foreground?: boolean;
}

const LAUNCH_FLAGS: Record<keyof LaunchOptions, string> = {
  webmcp: '--webmcp',
  headless: '--headless',
  profile: '--profile',
  cdpPort: '--cdp-port',
  chromeFlag: '--chrome-flag',
  extensions: '--extensions',
  downloadDir: '--download-dir',
};

/** A running browser cannot take on new flags, and must not seem to have. */
function unmetFlags(flags: LaunchOptions, launch: LaunchOptions): string[] {
  const running = { ...launch, webmcp: usesWebMcp(launch) };
  return (Object.keys(LAUNCH_FLAGS) as (keyof LaunchOptions)[])
    .filter((name) => flags[name] !== undefined && !isDeepStrictEqual(flags[name], running[name]))
    .map((name) => (flags[name] === false ? LAUNCH_FLAGS[name].replace('--', '--no-') : LAUNCH_FLAGS[name]));
}

function announce(what: string, page: PageState): void {
  warn(page.warnings);
  note(`✓ ${what} ${page.url}\n${describePage(page)}`);
}

async function runningWith(
  dir: string,
  flags: Omit<Flags, 'start'>,
): Promise<{ session: Session; running: SessionConfig }> {
  const session = await requireSession(dir);
  const running = await session.describe();
  const unmet = flags.foreground ? ['--foreground'] : unmetFlags(flags, running.launch);
  if (unmet.length) {
    throw new Error(
      `a browser is already running, and cannot take ${unmet.join(', ')}. First run: sightkick stop ${shellWord(dir)}`,
    );
  }
  return { session, running };
}

/** Leaves the folder's browser running. With `loads`, one that runs already goes to `url`, or to its start. */
export async function ensureBrowser(target: ProjectPath, flags: BrowserFlags, loads: boolean): Promise<void> {
  const key = sessionKey(target.path);
  if (!(await isRunning(key))) {
    const { ir, info, diagnostics } = await loadProject(target);
    if (!ir) throw brokenLayer(located(target, diagnostics));
    const started = await startOnPage(key, target, { ...flags, url: startUrl(flags, info) });
    if (started) return started.host.leaveRunning();
  }
  const { session, running } = await runningWith(target.path, flags);
  if (loads) await session.open({ url: flags.url ?? running.startUrl, devtools: flags.devtools });
}

export async function browser(dir: string, flags: Flags): Promise<void> {
  const target = resolveTarget(dir);
  const { info } = await buildOrFail(target);
  const key = sessionKey(target.path);
  const stop = `sightkick stop ${shellWord(dir)}`;

  const mustStart = flags.start && !(await isRunning(key));
  const started = mustStart && (await startOnPage(key, target, { ...flags, url: startUrl(flags, info) }));
  if (!started) {
    const { session, running } = await runningWith(dir, flags);
    const url = flags.url ?? (flags.start ? running.startUrl : undefined);
    return announce(
      'refreshed the browser, which is on',
      await session.open({ url, devtools: flags.devtools }),
    );
  }

  const { host, page } = started;
  const interrupted = flags.foreground && untilInterrupted(host);
  announce('started the browser on', page);
  note(`Saves are followed. To close the browser: ${interrupted ? 'Ctrl+C' : stop}`);
  await (interrupted ? interrupted.then(host.stop) : host.leaveRunning());
}
