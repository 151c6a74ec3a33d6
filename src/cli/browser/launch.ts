import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { messageOf } from '../../extension/rpc';
import { within } from '../wait';
import { Cdp } from './cdp';
import { browserFlags, type LaunchOptions } from './flags';
import { isRoot } from './install';

export interface Browser {
  cdp: Cdp;
  /** Resolves once the browser is gone, whoever closed it. */
  exited: Promise<void>;
  close(): Promise<void>;
}

const START_LIMIT_MS = 60_000;
const CLOSE_LIMIT_MS = 5000;
const KEPT_STDERR = 1500;

/** Chromium would start without a port that is taken, and clients would reach some other program. */
async function checkPortIsFree(port: number): Promise<void> {
  const server = createServer();
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new Error(`--cdp-port ${port} cannot be used: ${messageOf(error)}`);
  });
  await once(server.close(), 'close');
}

export async function launchBrowser(
  program: string,
  options: LaunchOptions,
  profileFolder: string,
): Promise<Browser> {
  if (options.cdpPort) await checkPortIsFree(options.cdpPort);

  // In a process group of its own, so that Ctrl+C reaches only us, and its helpers can be ended with it.
  const detached = process.platform !== 'win32';
  const child = spawn(program, browserFlags(options, profileFolder, isRoot()), {
    detached,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
  await once(child, 'spawn');
  let stderr = '';
  child.stderr!.on('data', (chunk: Buffer) => (stderr = (stderr + chunk.toString()).slice(-KEPT_STDERR)));
  const cdp = new Cdp(child.stdio[3] as Writable, child.stdio[4] as Readable);

  function kill(): void {
    try {
      process.kill(detached ? -child.pid! : child.pid!, 'SIGKILL');
    } catch {
      // Nothing was left.
    }
  }
  const exited = once(child, 'exit').then(kill);

  async function close(): Promise<void> {
    cdp.send('Browser.close').catch(() => {});
    await within(CLOSE_LIMIT_MS, 'the browser does not close', exited).catch(kill);
    await exited;
    for (const stream of child.stdio) stream?.destroy();
  }

  try {
    await within(START_LIMIT_MS, 'it does not answer', cdp.send('Browser.getVersion'));
  } catch (error) {
    await close();
    const hint = options.profile ? `\nIs another browser using the profile ${options.profile}?` : '';
    throw new Error(`${program} did not start: ${stderr.trim() || messageOf(error)}${hint}`, {
      cause: error,
    });
  }
  return { cdp, exited, close };
}

/** Resolves to the extension's id. */
export async function loadExtension(cdp: Cdp, path: string): Promise<string> {
  try {
    return (await cdp.send<{ id: string }>('Extensions.loadUnpacked', { path })).id;
  } catch (error) {
    throw new Error(`the browser did not load the extension in ${path}: ${messageOf(error)}`, {
      cause: error,
    });
  }
}
