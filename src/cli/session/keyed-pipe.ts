/**
 * Windows shows a named pipe to every user, and lets any of them take a name that is free. Node cannot set a
 * pipe's access list, so both ends prove that they hold a key from the user's private folder.
 */
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { Server, Socket } from 'node:net';
import { join } from 'node:path';
import { connect, createServer, type ConnectionOptions } from 'node:tls';
import { privateFolder } from './address';

/** TLS 1.3 would also accept a server that has a certificate in place of the key. */
const KEY_ONLY: ConnectionOptions = { ciphers: 'ECDHE-PSK-CHACHA20-POLY1305', maxVersion: 'TLSv1.2' };

function readKey(): Buffer {
  const path = join(privateFolder('keys'), 'pipe');
  if (!existsSync(path)) {
    // A link appears whole or not at all, whichever process is first.
    const draft = `${path}.${process.pid}`;
    writeFileSync(draft, randomBytes(32));
    try {
      linkSync(draft, path);
    } catch (error) {
      if (!existsSync(path)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(path);
}

export function serve(onClient: (socket: Socket) => void): Server {
  const key = readKey();
  return createServer({ ...KEY_ONLY, pskCallback: () => key }, onClient);
}

export async function reach(path: string): Promise<Socket> {
  const psk = readKey();
  const socket = connect({
    ...KEY_ONLY,
    path,
    pskCallback: () => ({ psk, identity: 'sightkick' }),
    checkServerIdentity: () => undefined,
  });
  await once(socket, 'secureConnect');
  return socket;
}
