import { note, shellWord, warn } from '../output';
import { buildOrFail } from '../project/load';
import { homeUrl } from '../project/start-url';
import { resolveTarget } from '../project/target';
import { sessionKey } from '../session/address';
import { isRunning } from '../session/client';
import { requireSession } from '../session/locate';
import { checkLaunchFlags, startOnPage, startUrl, type BrowserFlags } from '../session/open';
import type { PageState } from '../session/protocol';
import { untilInterrupted } from '../session/start';
import { describePage } from './list';

interface Flags extends BrowserFlags {
  start: boolean;
  foreground?: boolean;
}

function announce(what: string, page: PageState): void {
  warn(page.warnings);
  note(`✓ ${what} ${page.url}\n${describePage(page)}`);
}

export async function browser(dir: string, flags: Flags): Promise<void> {
  const target = resolveTarget(dir);
  const { info } = await buildOrFail(target);
  const key = sessionKey(target.path);
  const stop = `sightkick stop ${shellWord(dir)}`;

  const mustStart = flags.start && !(await isRunning(key));
  const started = mustStart && (await startOnPage(key, target, { ...flags, url: startUrl(flags, info) }));
  if (!started) {
    if (flags.foreground) throw new Error(`a browser is already running. First run: ${stop}`);
    const session = await requireSession(dir);
    await checkLaunchFlags(key, flags);
    const url = flags.url ?? (flags.start ? homeUrl(info) : undefined);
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
