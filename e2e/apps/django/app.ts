/** Django's admin, over a small library catalogue. */
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, cachePath, condaInstall, run } from '../support/install';
import { freePort, startServer } from '../support/server';

const folder = fileURLToPath(new URL('.', import.meta.url));
const SITE = join(folder, 'site');
const PYTHON = cachePath('django-python/bin/python');
const PACKAGES = ['python=3.12', 'django=6.0'];
const SEEDED = cachePath('django-seed/library.sqlite3');

const PRINT_ROWS = `
import json, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.row_factory = sqlite3.Row
print(json.dumps([dict(row) for row in database.execute(sys.argv[2], sys.argv[3:])]))`;

const environment = (database) => ({
  DATABASE: database,
  DJANGO_SETTINGS_MODULE: 'settings',
  PYTHONPATH: SITE,
  PYTHONPYCACHEPREFIX: cachePath('django-bytecode'),
});

async function install() {
  await condaInstall('django-python', PACKAGES);
  const sources = ['seed.py', 'library/models.py'].map((file) => readFileSync(join(SITE, file)));
  await cached('django-seed', [...PACKAGES, ...sources], () =>
    run(PYTHON, [join(SITE, 'seed.py')], { env: { ...process.env, ...environment(SEEDED) } }),
  );
}

async function start(dataFolder) {
  const database = join(dataFolder, 'library.sqlite3');
  copyFileSync(SEEDED, database);
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/admin/`;
  // With DEBUG off for the error pages that users see, only `--insecure` serves the admin's scripts.
  const args = ['-m', 'django', 'runserver', '--noreload', '--insecure', '--skip-checks', address];
  const { stop } = await startServer(PYTHON, args, { ready: url, env: environment(database) });

  const rows = (sql, ...values) =>
    JSON.parse(run(PYTHON, ['-IS', '-c', PRINT_ROWS, database, sql, ...values.map(String)]));
  const column = (sql, ...values) => rows(sql, ...values).map((row) => Object.values(row)[0]);
  return {
    url,
    stop,
    column,
    sessions: () => column('SELECT session_key FROM django_session'),

    /** A book as it is stored, with the names of its author and genres, and its copies' barcodes. */
    book: (code) =>
      rows(
        `SELECT book.*, author.name AS author,
           (SELECT group_concat(name, ', ' ORDER BY name) FROM library_book_genres
              JOIN library_genre AS genre ON genre.id = genre_id WHERE book_id = book.id) AS genres,
           (SELECT group_concat(barcode, ', ') FROM library_copy WHERE book_id = book.id) AS copies
         FROM library_book AS book JOIN library_author AS author ON author.id = author_id WHERE code = ?`,
        code,
      )[0],
  };
}

export const django = { folder, install, start };
