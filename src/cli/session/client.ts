import { rmSync } from 'node:fs';
import type { Socket } from 'node:net';
import type { Remote } from '../../extension/messages';
import { connect, type Reply } from '../../extension/rpc';
import { CutOff } from '../browser/cdp';
import { onMessage } from '../split';
import { socketPath } from './address';
import { unknownOutcome } from './call-to-end';
import { discardProfile } from './profile';
import type { SessionCommands } from './protocol';
import { transport } from './transport';

export type Session = Remote<SessionCommands>;

const CLOSED_EARLY = 'the browser closed before it answered';

/** Resolves to undefined if no session runs, and clears away what a dead one left. */
async function dial(key: string): Promise<Socket | undefined> {
  const path = socketPath(key);
  try {
    return await (await transport()).reach(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    if (code !== 'ECONNREFUSED') throw error;
    discardProfile(key);
    rmSync(path, { force: true });
    return undefined;
  }
}

export async function isRunning(key: string): Promise<boolean> {
  return Boolean((await dial(key))?.destroy());
}

/** Resolves to undefined if nothing runs under the key, and so nothing was sent. Rejects with `CutOff` if no reply comes. */
export async function ask(key: string, request: object, signal?: AbortSignal): Promise<Reply | undefined> {
  const socket = await dial(key);
  if (!socket) return undefined;
  const hangUp = (): void => void socket.destroy();
  signal?.addEventListener('abort', hangUp);
  try {
    signal?.throwIfAborted();
    return await new Promise((resolve, reject) => {
      const lost = (): void => reject(signal?.aborted ? signal.reason : new CutOff(CLOSED_EARLY));
      onMessage(socket, '\n', (reply) => resolve(JSON.parse(reply)));
      socket.on('error', lost).on('close', lost);
      socket.write(`${JSON.stringify(request)}\n`);
    });
  } finally {
    signal?.removeEventListener('abort', hangUp);
    hangUp();
  }
}

/** The signal cancels whatever is being asked. */
export function sessionAt(key: string, signal?: AbortSignal): Session {
  return connect<SessionCommands>('session', async (request) => {
    try {
      return (await ask(key, request, signal)) ?? { error: 'the browser has closed' };
    } catch (error) {
      if (!(error instanceof CutOff) || request.command !== 'call') throw error;
      return { result: { envelope: unknownOutcome(CLOSED_EARLY), warnings: [] } };
    }
  });
}
