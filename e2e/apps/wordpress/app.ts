/** Debian's WordPress, on PHP's built-in server. */
import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, cachePath, requireDebianPackages, run } from '../support/install';
import { freePort, startServer } from '../support/server';
import { createDatabase, startDatabase } from './database';

const folder = fileURLToPath(new URL('.', import.meta.url));
const SITE = cachePath('wordpress', 'site');
const SEEDED_DATABASE = cachePath('wordpress', 'database');
const ours = (file) => join(folder, 'site', file);

// The package insists on a web server. Unlike Apache, micro-httpd has no daemon.
const PACKAGES = ['wordpress', 'wordpress-theme-twentytwentyone', 'micro-httpd'];
const PLATFORM = ['mariadb-server', 'php-cli', 'php-mbstring', 'php-xml'];

async function install() {
  requireDebianPackages([...PACKAGES, ...PLATFORM]);
  const inputs = ['wp-config.php', 'offline.php', 'seed.php'].map((file) => readFileSync(ours(file)));
  const versions = run('dpkg-query', ['-W', 'wordpress', 'mariadb-server']);
  await cached('wordpress', [versions, ...inputs], async () => {
    copySite();
    await seedDatabase();
  });
}

/** A copy, because the package's own folder takes its settings from `/etc`. */
function copySite() {
  run('cp', ['-RL', '/usr/share/wordpress', SITE]);
  cpSync(ours('wp-config.php'), join(SITE, 'wp-config.php'));
  cpSync(ours('offline.php'), join(SITE, 'wp-content/mu-plugins/offline.php'));
}

async function seedDatabase() {
  mkdirSync(SEEDED_DATABASE);
  createDatabase(SEEDED_DATABASE);
  const database = await startDatabase(SEEDED_DATABASE);
  try {
    database.select('CREATE DATABASE wordpress');
    const env = { ...process.env, SITE_URL: 'http://127.0.0.1', DATABASE_SOCKET: database.socket };
    run('php', [ours('seed.php')], { cwd: SITE, env });
  } finally {
    await database.shutDown();
  }
}

async function start(dataFolder) {
  cpSync(SEEDED_DATABASE, dataFolder, { recursive: true });
  const database = await startDatabase(dataFolder);
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/wp-login.php`;
  const php = await startServer('php', ['-d', 'opcache.enable_cli=1', '-S', address, '-t', SITE], {
    ready: url,
    env: { SITE_URL: `http://${address}`, DATABASE_SOCKET: database.socket, PHP_CLI_SERVER_WORKERS: '4' },
  });
  return {
    url,
    select: (sql) => database.select(`USE wordpress; ${sql}`),
    stop: () => Promise.all([php.stop(), database.stop()]),
  };
}

export const app = { folder, install, start };
