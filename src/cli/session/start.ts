import { fork } from 'node:child_process';
import { hasDisplay, type LaunchOptions } from '../browser/flags';
import { ensureBrowser } from '../browser/install';
import { note } from '../output';
import { packagePath } from '../paths';
import type { ProjectPath } from '../project/target';
import { isRunning } from './client';
import type { FromHost, SessionConfig, ToHost } from './protocol';

/** A background process that we started. However we end, it ends too, unless it is left running. */
export interface Host {
  ended: Promise<void>;
  leaveRunning(): Promise<void>;
  stop(): Promise<void>;
}

/** Resolves to undefined if a browser is already running under this key. */
export async function startHost(
  key: string,
  target: ProjectPath,
  { url: startUrl, ...options }: LaunchOptions & { url: string },
): Promise<Host | undefined> {
  if (await isRunning(key)) return undefined;
  if (!options.headless && !hasDisplay()) note('There is no display, so the browser is headless.');
  const launch = { ...options, headless: options.headless || !hasDisplay() };
  const config: SessionConfig = { key, target, launch, startUrl, program: await ensureBrowser() };

  // It keeps no log: the arguments of a call pass through it. The path is there for `ps` to show.
  const child = fork(packagePath('dist/cli/host.js'), [target.path], {
    detached: true,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const send = (message: ToHost): Promise<unknown> => new Promise((sent) => child.send(message, sent));
  const ended = new Promise<void>((resolve) => child.on('exit', () => resolve()));

  const isOurs = await new Promise<boolean>((resolve, reject) => {
    child
      .on('error', reject)
      .on('disconnect', () => reject(new Error('the background process ended at once')));
    child.on('message', (message: FromHost) => {
      if (message.type === 'news') note(message.text);
      else if (message.type === 'failed') reject(new Error(message.message));
      else resolve(message.type === 'ready');
    });
    void send({ type: 'start', config });
  });
  if (!isOurs) return undefined;

  return {
    ended,
    async leaveRunning() {
      await send({ type: 'stay' });
      child.disconnect();
      child.unref();
    },
    stop() {
      // Windows has no signal that a process can handle, but hanging up says the same.
      if (process.platform !== 'win32') child.kill();
      else if (child.connected) child.disconnect();
      return ended;
    },
  };
}

/** Resolves on SIGINT or SIGTERM, or once the browser has been closed. */
export function untilInterrupted(host: Host): Promise<void> {
  return new Promise((resolve) => {
    process.once('SIGINT', resolve).once('SIGTERM', resolve);
    void host.ended.then(resolve);
  });
}
