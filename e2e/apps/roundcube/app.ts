/** Debian's Roundcube on PHP's built-in server, with mail servers of its own. */
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { requireDebianPackages, run } from '../support/install';
import { freePort, startServer } from '../support/server';
import { startImap } from './imap';
import { readFolder, seedMaildir } from './maildir';
import { startSmtp } from './smtp';

const folder = fileURLToPath(new URL('.', import.meta.url));
const PACKAGE = '/usr/share/roundcube';
const WEB_ROOT = '/var/lib/roundcube/public_html';

const install = () =>
  requireDebianPackages(['roundcube-core', 'roundcube-sqlite3', 'dovecot-imapd', 'sqlite3']);

function seedDatabase(file) {
  const scripts = [join(PACKAGE, 'SQL/sqlite.initial.sql'), join(folder, 'site/contacts.sql')];
  const sql = scripts.map((script) => readFileSync(script, 'utf8')).join('\n');
  run('sqlite3', ['-bail', file], { input: `BEGIN;\n${sql}\nCOMMIT;` });
}

async function start(dataFolder) {
  const maildir = join(dataFolder, 'mail');
  const database = join(dataFolder, 'roundcube.db');
  seedMaildir(maildir);
  seedDatabase(database);
  // Roundcube reads these two from one folder. The package's holds the machine's own settings.
  copyFileSync('/etc/roundcube/defaults.inc.php', join(dataFolder, 'defaults.inc.php'));
  copyFileSync(join(folder, 'site/config.inc.php'), join(dataFolder, 'config.inc.php'));

  const imap = await startImap(dataFolder, maildir);
  const smtp = await startSmtp();
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/`;
  const php = await startServer('php', ['-d', 'opcache.enable_cli=1', '-S', address, '-t', WEB_ROOT], {
    ready: url,
    env: {
      ROUNDCUBE_CONFIG_DIR: dataFolder,
      DATA_FOLDER: dataFolder,
      IMAP_PORT: imap.port,
      SMTP_PORT: smtp.port,
      PHP_CLI_SERVER_WORKERS: 4,
    },
  });
  return {
    url,
    delivered: smtp.delivered,
    mailIn: (name) => readFolder(maildir, name),
    select: (sql) => JSON.parse(run('sqlite3', ['-json', '-cmd', '.timeout 5000', database, sql]) || '[]'),
    stop: () => Promise.all([php.stop(), imap.stop(), smtp.stop()]),
  };
}

export const app = { folder, install, start };
