import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

export { freePort } from '../../cli/test';

const START_LIMIT_MS = 60_000;

/**
 * Starts a server, and resolves to `{stop(), log()}` once it is `ready`: a URL that answers, or a function that
 * gives true. The other options are those of `spawn`, with `env` added to ours.
 */
export async function startServer(command, args, { ready, env = {}, ...options }) {
  // A process group of its own, so that its workers end with it.
  const child = spawn(command, args, { ...options, env: { ...process.env, ...env }, detached: true });
  let log = '';
  let running = true;
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (log += text));
  child.on('error', (error) => (log += error.message));
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  void ended.then(() => (running = false));

  // Its state is thrown away, so it need not shut down in good order.
  const kill = () => running && child.pid && process.kill(-child.pid, 'SIGKILL');
  process.once('exit', kill);
  async function stop() {
    process.off('exit', kill);
    kill();
    await ended;
  }

  const isReady = typeof ready === 'function' ? ready : () => answers(ready);
  const deadline = Date.now() + START_LIMIT_MS;
  while (!(await isReady())) {
    if (!running || Date.now() > deadline) {
      await stop();
      throw new Error(`${command} did not start:\n${log}`);
    }
    await sleep(50);
  }
  return { stop, log: () => log };
}

const answers = (url) =>
  fetch(url, { redirect: 'manual' }).then(
    (response) => response.arrayBuffer().then(() => response.status < 500),
    () => false,
  );
