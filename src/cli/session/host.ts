/** The background process of one app folder. It owns the browser's pipe, the folder watcher and the socket. */
import { messageOf } from '../../extension/rpc';
import { launchBrowser } from '../browser/launch';
import { loadProject } from '../project/load';
import { drive, type Driver } from './driver';
import { createProfile, discardProfile } from './profile';
import type { FromHost, SessionConfig, ToHost, Warned } from './protocol';
import { restarter, type Restart } from './restart';
import { SecretKeeper } from './secret-keeper';
import { listen } from './server';

/** How long the last replies have to reach their clients. */
const EXIT_LIMIT_MS = 1000;

function tell(message: FromHost): void {
  if (process.connected) process.send!(message, () => {});
}

let stays = false;
const askedToEnd = new Promise<void>((resolve) => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  process.on('disconnect', () => stays || resolve());
});

function later<Value>(): { promise: Promise<Value>; resolve(value: Value | Promise<Value>): void } {
  let resolve!: (value: Value | Promise<Value>) => void;
  return { promise: new Promise<Value>((settle) => (resolve = settle)), resolve };
}

async function host(config: SessionConfig): Promise<void> {
  const { key, program, launch } = config;
  const driver = later<Driver>();
  const restart = later<Restart>();
  const stopRequest = later<void>();
  const stopped = later<Warned>();
  const secrets = new SecretKeeper(async () => (await loadProject(config.target)).ir?.tools);

  const server = await listen(key, async (signal) => ({
    ...secrets.guard((await driver.promise).handlers(signal)),
    restart: async ({ devtools }) =>
      (await restart.promise)(secrets.guard((await driver.promise).handlers(signal)), devtools),
    describe: () => config,
    stop() {
      stopRequest.resolve();
      return stopped.promise;
    },
  }));
  if (!server) return tell({ type: 'taken' });

  try {
    const profile = launch.profile ?? createProfile(key);
    const browser = await launchBrowser(program, launch, profile);
    restart.resolve(restarter(browser.cdp, config, profile));
    try {
      driver.resolve(drive(browser.cdp, config, (text) => tell({ type: 'news', text })));
      const started = await driver.promise;
      tell({ type: 'ready' });
      await Promise.race([askedToEnd, stopRequest.promise, browser.exited]);
      await started.close();
    } finally {
      await browser.close();
    }
  } finally {
    const kept = discardProfile(key);
    server.close();
    const warnings = kept
      ? [`work done in the panel is not in the folder. It is kept in ${kept}, and is back at the next start`]
      : [];
    if (!stays) for (const text of warnings) tell({ type: 'news', text: `⚠ ${text}` });
    stopped.resolve({ warnings });
  }
}

process.on('message', async (message: ToHost) => {
  if (message.type === 'stay') return void (stays = true);
  await host(message.config).catch((error: unknown) => tell({ type: 'failed', message: messageOf(error) }));
  process.channel?.unref();
  setTimeout(() => process.exit(), EXIT_LIMIT_MS).unref();
});
