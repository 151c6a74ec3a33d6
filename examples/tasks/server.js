import { readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';

const ASSETS = { '/app.js': 'text/javascript', '/styles.css': 'text/css' };

export default function handler({ url }, response) {
  const file = new URL(`./public${url in ASSETS ? url : '/index.html'}`, import.meta.url);
  response.setHeader('content-type', `${ASSETS[url] ?? 'text/html'}; charset=utf-8`);
  response.end(readFileSync(file));
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const server = createServer(handler).listen(process.env.PORT ?? 4711, '127.0.0.1', () => {
    console.log(`Daybook is at http://localhost:${server.address().port}/`);
  });
}
