/** Tracks what goes by message: sockets, workers, event streams, ports, the database and files. */
import { wrap, wrapConstructor } from '../../wrap';
import { now } from '../clock';
import { TIMINGS } from '../timings';
import { LOAD_TURN } from '../work';
import { BACKGROUND, type Cause, type Ledger, type View } from './ledger';

function on(target: EventTarget, types: string[], listener: (event: Event) => void): void {
  for (const type of types) target.addEventListener(type, listener);
}

/** Messages do not say what they answer. The next one is taken for the reply, unless the peer talks unasked. */
function trackPeers(view: View, ledger: Ledger): void {
  const peers = new WeakMap<object, () => void>();

  function adopt(peer: EventTarget, label: string): void {
    let asked: { cause: Cause; end(): void } | undefined;
    let repliedAt = -Infinity;
    let talksUnasked = false;
    const ask = (): void => {
      const { cause } = ledger;
      // An acknowledgement of a reply asks for nothing.
      if (cause === BACKGROUND || (cause.turn === asked?.cause.turn && now() - repliedAt < 1)) return;
      asked?.end();
      ledger.noteEffect();
      repliedAt = -Infinity;
      const work = { kind: 'reply', label, limitMs: TIMINGS.lateTimer } as const;
      asked = { cause: { turn: cause.turn }, end: ledger.begin(view, cause, work) };
    };
    peers.set(peer, ask);
    if (!(peer instanceof view.Worker)) ask();
    on(peer, ['open'], (event) => {
      ledger.enter(asked?.cause ?? BACKGROUND, event);
      if (peer instanceof view.WebSocket) asked?.end();
    });
    on(peer, ['message'], (event) => {
      const isReply = asked && repliedAt < 0;
      // One answer may come in several messages.
      const isSequel = now() - repliedAt < TIMINGS.reply;
      ledger.enter(isReply || isSequel ? asked!.cause : BACKGROUND, event);
      if (!isReply) return void (talksUnasked ||= !isSequel);
      repliedAt = now();
      if (talksUnasked) return;
      ledger.noteAnswer(asked!.cause);
      asked!.end();
    });
    on(peer, ['close', 'error'], (event) => {
      asked?.end();
      ledger.enter(BACKGROUND, event);
    });
  }

  wrapConstructor<WebSocket>(view, 'WebSocket', (socket) => adopt(socket, 'a reply on a socket'));
  wrapConstructor<Worker>(view, 'Worker', (worker) => adopt(worker, 'a reply from a worker'));
  const asking = (proceed: () => unknown, _: unknown, peer: unknown): unknown => {
    peers.get(peer as object)?.();
    return proceed();
  };
  wrap(view.WebSocket.prototype, 'send', asking);
  wrap(view.Worker.prototype, 'postMessage', asking);

  // A stream that an action opens is that action's request, until it first speaks.
  const streams = new WeakMap<object, () => void>();
  wrapConstructor<EventSource>(view, 'EventSource', (stream) => {
    const { turn } = ledger.cause;
    if (turn <= LOAD_TURN) return adopt(stream, 'an event stream');
    const label = `GET ${new URL(stream.url).pathname}`;
    const end = ledger.begin(view, { turn }, { kind: 'request', label, url: stream.url, isStream: true });
    ledger.noteEffect();
    streams.set(stream, end);
    on(stream, ['message', 'error'], end);
  });
  wrap(
    view.EventSource.prototype,
    'close',
    (proceed, _, stream) => (streams.get(stream as object)?.(), proceed()),
  );
}

/** Schedulers such as React's yield through a channel of their own. */
function trackPorts(view: View, ledger: Ledger): void {
  const senders = new WeakMap<object, () => void>();

  function join(from: MessagePort, to: MessagePort): void {
    let sent: { cause: Cause; end(): void; lastEntered: Ledger['lastEntered'] } | undefined;
    let delivered: Cause | undefined;
    let busySince = 0;
    senders.set(from, () => {
      if (ledger.cause !== delivered) busySince = now();
      // A channel that only ever answers itself is a loop.
      const cause = now() - busySince > TIMINGS.batchedRender ? BACKGROUND : ledger.cause;
      if (cause === BACKGROUND && sent) return;
      sent?.end();
      const limitMs = delivered ? undefined : TIMINGS.port;
      const end = ledger.begin(view, cause, { kind: 'task', label: 'a render', limitMs });
      sent = { cause, end, lastEntered: ledger.lastEntered };
    });
    to.addEventListener('message', (event) => {
      if (!sent) return;
      const { cause, end, lastEntered } = sent;
      sent = undefined;
      end();
      // Work that ran since a poll asked for a render has its own changes drawn by that same render.
      const isShared = cause === BACKGROUND && ledger.lastEntered !== lastEntered;
      const owner = isShared ? ledger.lastEntered!.cause : cause;
      ledger.enter((delivered = owner === BACKGROUND ? owner : { ...owner }), event);
    });
  }

  wrapConstructor<MessageChannel>(view, 'MessageChannel', ({ port1, port2 }) => {
    join(port1, port2);
    join(port2, port1);
  });
  wrap(
    view.MessagePort.prototype,
    'postMessage',
    (proceed, _, port) => (senders.get(port as object)?.(), proceed()),
  );
}

function trackDatabase(view: View, ledger: Ledger): void {
  const until =
    (...endings: string[]) =>
    (proceed: () => unknown): unknown => {
      const target = proceed() as EventTarget;
      const { cause } = ledger;
      const end = ledger.begin(view, cause, {
        kind: 'task',
        label: 'the database',
        limitMs: TIMINGS.resource,
      });
      ledger.noteEffect();
      on(target, endings, end);
      // A request's `success` passes through its transaction on the way.
      for (const type of ['success', ...endings])
        target.addEventListener(type, (event) => ledger.enter(cause, event), true);
      return target;
    };
  wrap(view.IDBFactory.prototype, 'open', until('success', 'error', 'blocked'));
  wrap(view.IDBDatabase.prototype, 'transaction', until('complete', 'abort'));
}

/** Reading is how a page begins on a file that it has been given. */
function trackFileReads(view: View, ledger: Ledger): void {
  /** Returns the function that ends the read, and goes on with its cause. */
  function begin(): (event?: Event) => void {
    const { cause } = ledger;
    const end = ledger.begin(view, cause, { kind: 'task', label: 'a file', limitMs: TIMINGS.resource });
    ledger.noteEffect();
    return (event) => (ledger.enter(cause, event), end());
  }
  for (const name of ['text', 'arrayBuffer', 'bytes'])
    wrap(view.File.prototype, name, (proceed) => (proceed() as Promise<unknown>).finally(begin()));
  for (const name of ['Text', 'ArrayBuffer', 'DataURL', 'BinaryString'])
    wrap(view.FileReader.prototype, `readAs${name}`, (proceed, _, reader) => {
      proceed();
      (reader as FileReader).addEventListener('loadend', begin(), { once: true });
    });
}

export function trackChannels(view: View, ledger: Ledger): void {
  trackPeers(view, ledger);
  trackPorts(view, ledger);
  trackDatabase(view, ledger);
  trackFileReads(view, ledger);
}
