/** The worker's part: it lets a caller look only where a layer is enabled, under the rules of the layers there. */
import { sleep } from '../../engine/activity/clock';
import { originOf } from '../background/injection';
import { secretQueries } from '../inspector/secret-queries';
import { readSite } from '../records';
import { connectOnDemand, messageOf, NoReceiver } from '../rpc';
import file from './author?iife';
import { CHANNEL, type AuthorCommands, type LookRequest, type PageLooks } from './protocol';
import { screenshot } from './screenshot';

const ATTEMPTS = 10;
const RETRY_MS = 100;

async function askPage(tabId: number, request: LookRequest, command: keyof PageLooks): Promise<unknown> {
  const origin = originOf((await chrome.tabs.get(tabId)).url);
  const { layers = [], paused = false } = origin ? await readSite(origin) : {};
  if (paused) throw new Error('Sightkick is paused');
  if (!origin || !layers.length || request.origins?.includes(origin) === false)
    throw new Error('no layer is enabled on the current page');
  const irs = layers.map(({ ir }) => ir);
  return connectOnDemand<AuthorCommands>(CHANNEL, tabId, file).look({
    ...request,
    command,
    origin,
    layers: irs.map(({ views, privacy }) => ({ views, privacy })),
    secretQueries: irs.flatMap(secretQueries),
    ignoredRequests: irs.flatMap(({ ignoreRequests }) => ignoreRequests ?? []),
  });
}

/** A page that is replaced while it settles is followed to the next. */
async function follow(tabId: number, request: LookRequest, command: keyof PageLooks): Promise<unknown> {
  for (let attempt = 1; ; attempt++, await sleep(RETRY_MS)) {
    try {
      return await askPage(tabId, request, command);
    } catch (error) {
      const hasGone =
        error instanceof NoReceiver ||
        /message (channel|port)|^Frame with ID \d+ was removed/.test(messageOf(error));
      if (!hasGone || attempt === ATTEMPTS) throw error;
    }
  }
}

export async function look(tabId: number, request: LookRequest): Promise<unknown> {
  if (request.command !== 'screenshot') return follow(tabId, request, request.command);
  await follow(tabId, request, 'settle');
  return screenshot(
    tabId,
    () => follow(tabId, request, 'privateAreas') as ReturnType<Parameters<typeof screenshot>[1]>,
  );
}
