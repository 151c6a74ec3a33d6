import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, normalize } from 'node:path';

const TYPES = {
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};
const typeOf = (path) => TYPES[extname(path)] ?? 'text/html; charset=utf-8';

async function sendFile(folder, path, response) {
  const file = join(folder, normalize(decodeURIComponent(path)), path.endsWith('/') ? 'index.html' : '');
  const body = await readFile(file).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { 'content-type': typeOf(file) }).end(body);
}

/**
 * Serves a site on a loopback port of its own. `site` is a folder, a request handler, or a map from
 * path (`*` for any other) to a body or a handler.
 */
export async function startSite(site, headers = {}) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (typeof site === 'string') return sendFile(site, pathname, response);
    const page = typeof site === 'function' ? site : (site[pathname] ?? site['*']);
    if (typeof page === 'function') return page(request, response);
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': typeOf(pathname) }).end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://localhost:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
