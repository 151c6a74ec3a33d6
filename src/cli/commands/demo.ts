import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pathToFileURL } from 'node:url';
import type { Args, Envelope } from '../../ir/types';
import { hasDisplay } from '../browser/flags';
import { note, printJson } from '../output';
import { packagePath } from '../paths';
import { resolveTarget } from '../project/target';
import { sessionKey } from '../session/address';
import { sessionAt, type Session } from '../session/client';
import { startOnPage } from '../session/open';
import { untilInterrupted } from '../session/start';

const FIRST_TOOL = 'search_flights';

/** What the traveller wants, given the last answer. Which tool comes next is left to the guidance. */
const WISHES: Record<string, (previous?: Envelope) => Args> = {
  search_flights: () => ({ origin: 'SFO', destination: 'JFK' }),
  sort_flights: () => ({ order: 'Cheapest' }),
  select_fare: (sorted) => ({ flight: String(sorted?.items?.[0]?.flight ?? ''), fare: 'Standard' }),
  book_flight: () => ({ passenger: 'Amelia Earhart', seat: 'Window' }),
};

async function walkJourney(session: Session): Promise<void> {
  let envelope: Envelope | undefined;
  for (let tool: string | undefined = FIRST_TOOL; tool; tool = envelope.guidance?.[0]?.tool) {
    const args: Args = WISHES[tool]?.(envelope) ?? {};
    note(`→ ${tool} ${JSON.stringify(args)}`);
    ({ envelope } = await session.call({ tool, args, via: 'webmcp' }));
    printJson(envelope);
    if (!envelope.ok) throw new Error(`the journey ended at ${tool}`);
  }
  note('✓ the flight is booked, and every call was ok');
}

export async function demo(flags: { headless?: boolean }): Promise<void> {
  const headless = flags.headless || !hasDisplay();
  if (headless && !flags.headless) note('There is no display, so the demo walks its journey here.');

  const target = resolveTarget(packagePath('examples/flights'));
  const app = (await import(pathToFileURL(`${target.path}/server.js`).href)) as { default: RequestListener };
  const server = createServer(app.default);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://localhost:${(server.address() as AddressInfo).port}/`;

  try {
    // Under the folder's own key, the other commands can reach the demo. That key may be taken.
    for (const key of [sessionKey(target.path), sessionKey(url)]) {
      const started = await startOnPage(key, target, { url, headless, webmcp: true, devtools: !headless });
      if (!started) continue;
      const { host } = started;
      if (!headless)
        note(`✓ the demo is at ${url}\nPick ${FIRST_TOOL} in the Sightkick panel. Ctrl+C ends it.`);
      return await (headless ? walkJourney(sessionAt(key)) : untilInterrupted(host)).finally(host.stop);
    }
  } finally {
    server.close().closeAllConnections();
  }
}
