/** A private MariaDB, which listens only on a socket in its own folder. */
import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { run } from '../support/install';
import { startServer } from '../support/server';

// The small log keeps the folder quick to copy.
const settingsFor = (folder) => ['--no-defaults', `--datadir=${folder}`, '--innodb-log-file-size=4M'];

export function createDatabase(folder) {
  run('mariadb-install-db', [...settingsFor(folder), '--auth-root-authentication-method=normal']);
}

export async function startDatabase(folder) {
  const socket = join(folder, 'socket');
  const connection = ['--no-defaults', `--socket=${socket}`, '--user=root'];
  const server = await startServer(
    '/usr/sbin/mariadbd',
    [
      ...settingsFor(folder),
      `--socket=${socket}`,
      `--user=${userInfo().username}`,
      '--skip-networking',
      '--innodb-flush-log-at-trx-commit=2',
    ],
    { ready: () => existsSync(socket) },
  );
  return {
    socket,
    stop: server.stop,
    /** The first column of each row. */
    select: (sql) =>
      run('mariadb', [...connection, '-BNe', sql])
        .split('\n')
        .slice(0, -1),
    /** Unlike `stop`, leaves the folder fit to start from. */
    async shutDown() {
      run('mariadb-admin', [...connection, 'shutdown']);
      while (existsSync(socket)) await sleep(50);
      await server.stop();
    },
  };
}
