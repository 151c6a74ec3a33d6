/** Our extension in a running browser, reached through its service worker. */
import { EventEmitter } from 'node:events';
import { UNATTENDED_KEY } from '../../extension/approval/protocol';
import type { Remote, WorkerCommands, WorkerEvent } from '../../extension/messages';
import { connect, type Reply } from '../../extension/rpc';
import { packagePath } from '../paths';
import { poll } from '../wait';
import type { Cdp } from './cdp';
import { loadExtension } from './launch';

export interface Extension {
  id: string;
  commands: Remote<WorkerCommands>;
  /** `tabs` is emitted when another tab comes to the front, or a tab's tools or the layers change. */
  events: EventEmitter<{ tabs: []; library: [] }>;
  /** Calls a function of the extension API, such as `tabs.query`. */
  api<Result>(name: string, ...args: unknown[]): Promise<Result>;
}

const BINDING = 'sightkickCommandLine';
const WORKER_LIMIT_MS = 30_000;
/** A worker that has not started by then belongs to an extension that has crashed or been removed. */
const WAKE_LIMIT_MS = 5000;

const FORWARD_EVENTS = `{
  const send = (type) => ${BINDING}(type);
  sightkick.subscribe(({ type }) => type === 'runChanged' || send(type));
  for (const event of [chrome.tabs.onActivated, chrome.tabs.onRemoved, chrome.windows.onFocusChanged]) {
    event.addListener(() => send('tabChanged'));
  }
}`;

/** Data enters the worker as JSON text: as source code, a `__proto__` key would mean something else. */
const literal = (data: unknown): string => `JSON.parse(${JSON.stringify(JSON.stringify(data))})`;

export async function startExtension(cdp: Cdp): Promise<Extension> {
  const load = (): Promise<string> => loadExtension(cdp, packagePath('dist/extension'));
  const id = await load();
  const events: Extension['events'] = new EventEmitter();
  events.setMaxListeners(0);

  const findWorker = async (): Promise<string | undefined> =>
    (await cdp.targets()).find(
      ({ type, url }) => type === 'service_worker' && url.startsWith(`chrome-extension://${id}/`),
    )?.targetId;

  /** While we are attached, the browser does not put the worker to sleep. */
  async function attach(): Promise<string> {
    const targetId = await poll(WORKER_LIMIT_MS, findWorker);
    const sessionId = targetId && (await cdp.attach(targetId));
    const isReady = (): Promise<boolean> => cdp.evaluate(sessionId!, `'sightkick' in globalThis`);
    if (!sessionId || !(await poll(WORKER_LIMIT_MS, isReady))) throw new Error('the extension did not start');
    await Promise.all([
      cdp.send('Runtime.addBinding', { name: BINDING }, sessionId),
      cdp.evaluate(sessionId, FORWARD_EVENTS),
      cdp.evaluate(sessionId, `chrome.storage.session.set(${literal({ [UNATTENDED_KEY]: true })})`),
    ]);
    return (attached = sessionId);
  }

  /** Every command needs it, and the worker says when it changes, before it answers the change. */
  let library: Promise<Reply> | undefined;
  let attached: string | undefined;
  let session: Promise<string> | undefined = attach();
  // The first command waits for it, and tells of a failure.
  session.catch(() => {});

  /** A person can stop the worker, or reload the extension. */
  function forget(sessionId: string): void {
    if (sessionId !== attached) return;
    attached = session = library = undefined;
    cdp.send('Target.detachFromTarget', { sessionId }).catch(() => {});
    events.emit('tabs');
  }
  cdp.on('Target.detachedFromTarget', ({ sessionId }: { sessionId: string }) => forget(sessionId));
  cdp.on('Inspector.targetCrashed', (_, sessionId: string) => forget(sessionId));
  cdp.on('Runtime.bindingCalled', ({ payload }: { payload: WorkerEvent['type'] }) => {
    if (payload === 'libraryChanged') {
      library = undefined;
      events.emit('library');
    }
    events.emit('tabs');
  });

  /** Loading the extension again would end every run and empty the history, so that comes last. */
  async function revive(): Promise<void> {
    const tab = (await cdp.targets()).find(({ type }) => type === 'page');
    const sessionId = tab && (await cdp.attach(tab.targetId));
    const wake = async (): Promise<string | undefined> => {
      await cdp.send('ServiceWorker.enable', {}, sessionId);
      await cdp.send('ServiceWorker.startWorker', { scopeURL: `chrome-extension://${id}/` }, sessionId);
      return findWorker();
    };
    const woken = await poll(WAKE_LIMIT_MS, () => wake().catch(findWorker));
    if (sessionId) cdp.send('Target.detachFromTarget', { sessionId }).catch(() => {});
    if (!woken) await load();
  }

  async function evaluate<Result>(expression: string): Promise<Result> {
    session ??= revive()
      .then(attach)
      .catch((error: unknown) => {
        session = undefined;
        throw error;
      });
    // As text, because the protocol would reorder the keys of an object and is slow with a large one.
    const asText = `${expression}.then((value) => JSON.stringify({ value }))`;
    return (JSON.parse(await cdp.evaluate(await session, asText)) as { value: Result }).value;
  }

  const send = (command: string, args: unknown[]): Promise<Reply> =>
    evaluate(
      `(async () => sightkick.commands.${command}(...${literal(args)}))()
        .then((result) => ({ result }), (error) => ({ error: error.message }))`,
    );

  async function readLibrary(): Promise<Reply> {
    let reply: Reply | undefined;
    try {
      return (reply = await (library ??= send('readLibrary', [])));
    } finally {
      if (!reply || 'error' in reply) library = undefined;
    }
  }

  const commands = connect<WorkerCommands>('worker', ({ command, args }) =>
    command === 'readLibrary' ? readLibrary() : send(command, args),
  );
  return { id, commands, events, api: (name, ...args) => evaluate(`chrome.${name}(...${literal(args)})`) };
}
