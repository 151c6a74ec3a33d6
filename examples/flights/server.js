import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { AIRPORTS, flightsBetween } from './schedule.js';

const ASSETS = { '/app.js': 'text/javascript', '/views.js': 'text/javascript', '/styles.css': 'text/css' };
const TEST_CARD = '4242424242424242';
const SEARCH_DELAY_MS = 450;

/** As a bundler does for CSS modules, gives each class named `Module_local` a hash that changes with the build. */
function readAsset(path, build) {
  const hash = (name) => createHash('sha1').update(`${name}${build}`).digest('base64url').slice(0, 5);
  const source = readFileSync(new URL(`./public${path}`, import.meta.url), 'utf8');
  return source.replace(/\b[A-Z][a-z]+_[a-z]+\b/g, (name) => `${name}__${hash(name)}`);
}

function findFlights(query) {
  const [from, to] = [query.get('from'), query.get('to')];
  const isFlown = Object.hasOwn(AIRPORTS, from) && Object.hasOwn(AIRPORTS, to) && from !== to;
  return isFlown ? flightsBetween(from, to) : [];
}

/** A site with its own bookings. Each `build` has other class names and recommends flights in another order. */
export function createHandler({ build = 1 } = {}) {
  const bookings = new Map();

  /** Takes the checkout form, and returns the address to go to next. */
  function book(form) {
    const card = form.get('card')?.replace(/\D/g, '');
    form.delete('card');
    const flight = findFlights(form).find(({ number }) => number === form.get('flight'));
    const fare = flight?.fares.find(({ name }) => name === form.get('fare'));
    if (!fare) return '/';
    const passenger = form.get('passenger')?.trim();
    if (!passenger || (card && card !== TEST_CARD)) {
      form.set('problem', passenger ? 'card' : 'passenger');
      return `/checkout?${form}`;
    }
    const reference = randomBytes(3).toString('hex').toUpperCase();
    bookings.set(reference, { ...Object.fromEntries(form), reference, flight, fare, paid: Boolean(card) });
    return `/bookings/${reference}`;
  }

  async function answer(path, query) {
    if (path === 'airports') return AIRPORTS;
    if (path === 'bookings') return [...bookings.values()];
    if (path !== 'flights') return null;
    await delay(query.has('flight') ? 0 : SEARCH_DELAY_MS);
    const flights = findFlights(query);
    return flights.map((_, index) => flights.at((index + build - 1) % flights.length));
  }

  async function respond(request, response) {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const send = (type, body) =>
      response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(body);
    if (request.method === 'POST') {
      response.writeHead(303, { location: book(new URLSearchParams(await text(request))) }).end();
    } else if (pathname.startsWith('/api/')) {
      send('application/json', JSON.stringify(await answer(pathname.slice('/api/'.length), searchParams)));
    } else if (pathname in ASSETS) {
      send(ASSETS[pathname], readAsset(pathname, build));
    } else {
      send('text/html', readAsset('/index.html', build));
    }
  }

  return (request, response) => respond(request, response).catch(() => response.writeHead(400).end());
}

export default createHandler();

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const server = createServer(createHandler({ build: Number(process.env.BUILD ?? 1) }));
  server.listen(process.env.PORT ?? 4710, '127.0.0.1', () => {
    console.log(`Skylark is at http://localhost:${server.address().port}/`);
  });
}
