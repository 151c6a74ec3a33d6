/** Which running browser a command means. */
import { shellWord } from '../output';
import { enclosingApp, resolveTarget } from '../project/target';
import { recordedKeys, sessionKey } from './address';
import { isRunning, sessionAt, type Session } from './client';

async function runningKeys(): Promise<string[]> {
  const keys = recordedKeys();
  const alive = await Promise.all(keys.map(isRunning));
  return keys.filter((_, index) => alive[index]);
}

/** With no path: the browser of the app that we are in or, outside any app, the only one there is. */
export async function findSession(path = enclosingApp()): Promise<Session | undefined> {
  if (path !== undefined) {
    const key = sessionKey(resolveTarget(path).path);
    return (await isRunning(key)) ? sessionAt(key) : undefined;
  }
  const sessions = (await runningKeys()).map((key) => sessionAt(key));
  if (sessions.length <= 1) return sessions[0];
  const paths = await Promise.all(sessions.map(async (session) => (await session.describe()).target.path));
  throw new Error(`several browsers are running. Name one of these:\n  ${paths.sort().join('\n  ')}`);
}

export async function requireSession(path?: string): Promise<Session> {
  const session = await findSession(path);
  if (session) return session;
  const start = `sightkick browser ${path === undefined ? '<dir>' : shellWord(path)}`;
  throw new Error(
    `no browser is running${path === undefined ? '' : ` for ${path}`}. Start one with: ${start}`,
  );
}
