/** The native messaging host. The browser runs one for each profile whose switch is on, while its worker runs. */
import { EventEmitter, once } from 'node:events';
import type { Server } from 'node:net';
import { PROTOCOL_VERSION } from '../../extension/attach/protocol';
import type {
  AttachCommands,
  Client,
  EnabledLayer,
  FromRelay,
  ToRelay,
} from '../../extension/attach/protocol';
import { connect, messageOf, type Reply } from '../../extension/rpc';
import type { Tool } from '../../ir/types';
import { isRunning } from '../session/client';
import { SecretKeeper } from '../session/secret-keeper';
import { listen } from '../session/server';
import { poll } from '../wait';
import { onNativeMessage, sendNativeMessage } from './native-messages';
import { nameFor, relayKey, saveProfile, type Profile } from './profiles';
import type { RelayCommands, Sender } from './protocol';
import { relayHandlers } from './relay-driver';

/** The browser kills the relay of a worker that has stopped within 2 s. */
const PREDECESSOR_LIMIT_MS = 5000;

const send = (message: FromRelay): void => sendNativeMessage(process.stdout, message);

const replies = new Map<number, (reply: Reply) => void>();
let lastId = 0;
const extension = connect<AttachCommands>(
  'extension',
  ({ command, args }) =>
    new Promise((resolve) => {
      replies.set(++lastId, resolve);
      send({ type: 'request', id: lastId, command, args });
    }),
);

const events = new EventEmitter().setMaxListeners(0);
/** The sender of each open request. */
const senders = new Map<AbortSignal, Client>();
let layers: Promise<EnabledLayer[]> = Promise.resolve([]);
let profile: Profile | undefined;
let server: Server | undefined;

function note(news: Partial<Profile>): void {
  if (profile) saveProfile(Object.assign(profile, news));
}

function readLayers(): void {
  layers = extension.layers();
  layers.then((read) => note({ layers: read })).catch(() => {});
  events.emit('change');
}

function showWhileOpen(client: Client, signal: AbortSignal): void {
  const show = (): void =>
    send({
      type: 'clients',
      clients: [...new Map([...senders.values()].map((one) => [one.id, one])).values()],
    });
  if (signal.aborted) return;
  senders.set(signal, client);
  signal.addEventListener('abort', () => senders.delete(signal) && show());
  show();
}

/** Of a name that two layers share, any argument may be secret. */
async function unambiguousTools(): Promise<Tool[]> {
  const tools = (await layers).flatMap(({ ir }) => ir.tools);
  return tools.filter((tool) => !tools.some((other) => other !== tool && other.name === tool.name));
}

function end(news: Partial<Profile> = {}): void {
  note({ ...news, endedAt: Date.now() });
  profile = undefined;
  server?.close();
  process.stdout.write('', () => process.exit());
}

async function start({ version, profileId, brand }: ToRelay & { type: 'hello' }): Promise<void> {
  if (version !== PROTOCOL_VERSION)
    throw new Error('the extension and the command line are of different versions. Update the older one');
  const name = nameFor(profileId, brand);
  const secrets = new SecretKeeper(unambiguousTools);
  const claim = (): Promise<Server | undefined> =>
    listen<RelayCommands, Sender>(relayKey(name), async (signal, { client }) => {
      showWhileOpen(client, signal);
      return {
        ...secrets.guard(relayHandlers({ extension, events, layers: () => layers }, client, signal)),
        stay: async () => void (await once(signal, 'abort')),
        stop: () => end(),
      };
    });

  readLayers();
  server = await poll(PREDECESSOR_LIMIT_MS, async () => !(await isRunning(relayKey(name))) && claim());
  if (!server) {
    send({ type: 'taken' });
    return end();
  }
  profile = { name, id: profileId, isOn: true, browserPid: process.ppid, layers: [] };
  note({ layers: await layers });
  send({ type: 'ready', name });
}

onNativeMessage(process.stdin, (message) => {
  switch (message.type) {
    case 'hello':
      return start(message).catch((error: unknown) => {
        send({ type: 'failed', problem: `The command line cannot connect: ${messageOf(error)}.` });
        end();
      });
    case 'reply':
      replies.get(message.id)?.(message.reply);
      return replies.delete(message.id);
    case 'layersChanged':
      return readLayers();
    case 'tabsChanged':
      return events.emit('change');
    case 'switchedOff':
      return end({ isOn: false, layers: [] });
  }
});
process.stdin.on('end', end);
process.stdout.on('error', () => process.exit());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => end());
