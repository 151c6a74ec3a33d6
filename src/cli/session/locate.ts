/** Which running browser a command means. */
import { sep } from 'node:path';
import { shellWord } from '../output';
import { enclosingApp, resolveTarget } from '../project/target';
import { recordedKeys, sessionKey } from './address';
import { isRunning, sessionAt, type Session } from './client';

async function sessionFor(path: string): Promise<Session | undefined> {
  const key = sessionKey(resolveTarget(path).path);
  return (await isRunning(key)) ? sessionAt(key) : undefined;
}

/** The only browser that was started on something inside a folder, or anywhere. */
async function onlySession(folder?: string): Promise<Session | undefined> {
  const found = new Map<Session, string>();
  for (const key of recordedKeys()) {
    if (!(await isRunning(key))) continue;
    const session = sessionAt(key);
    const { path } = (await session.describe()).target;
    if (!folder || path.startsWith(folder + sep)) found.set(session, path);
  }
  if (found.size <= 1) return [...found.keys()][0];
  throw new Error(
    `several browsers are running. Name one of these:\n  ${[...found.values()].sort().join('\n  ')}`,
  );
}

/** With no path, it never picks the browser of another app than the one that we are in. */
export async function findSession(path?: string): Promise<Session | undefined> {
  if (path !== undefined) return sessionFor(path);
  const app = enclosingApp();
  return (app && (await sessionFor(app))) || onlySession(app);
}

export async function requireSession(path?: string): Promise<Session> {
  const session = await findSession(path);
  if (session) return session;
  const start = `sightkick browser ${path === undefined ? '<dir>' : shellWord(path)}`;
  throw new Error(
    `no browser is running${path === undefined ? '' : ` for ${path}`}. Start one with: ${start}`,
  );
}
