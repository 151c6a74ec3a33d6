/**
 * A polyfill lives in the page's world, out of an isolated script's sight, so the two talk over the
 * bridge. The page can forge anything here. All that this lets it do is call a registered tool by name.
 */
import { bridge } from '../engine/bridge';
import { installGuestPolyfill } from './make-way';
import { kindOf, modelContext, type SurfaceKind, type ToolInfo } from './model-context';
import { forbidsTools, POLICY_REFUSAL } from './policy';
import { announceClaims, claims, DirectSurface, type Surface, type SurfaceListener } from './surface';

interface Request {
  id: number;
  name: string;
  args?: unknown;
}

type Outcome = { id: number; result?: unknown; error?: { name: string; message: string } };

const messages = bridge<{
  kind(detail: null): SurfaceKind;
  unregister(name: string): void;
  register(request: Request): void;
  list(request: Request): void;
  call(request: Request): void;
  execute(request: Request): void;
  abort(id: number): void;
  settle(outcome: Outcome): void;
  changed(detail: null): void;
  replaced(detail: null): void;
}>();

type Method = 'register' | 'list' | 'call' | 'execute';

/** Calls that take time and can be aborted, over messages that do neither. */
class Peer {
  readonly #asked = new Map<number, (outcome: Outcome) => void>();
  readonly #serving = new Map<number, AbortController>();
  // Both worlds, and a script left from before a reload, share the bridge.
  #lastId = Math.floor(Math.random() * 2 ** 50);

  constructor(private readonly signal?: AbortSignal) {
    messages.on('settle', (outcome) => this.#asked.get(outcome?.id)?.(outcome), signal);
    messages.on('abort', (id) => this.#serving.get(id)?.abort(), signal);
  }

  ask<Result>(method: Method, name: string, args?: unknown, signal?: AbortSignal): Promise<Result> {
    const id = ++this.#lastId;
    const abort = (): void => messages.send('abort', id);
    signal?.addEventListener('abort', abort);
    return new Promise((resolve, reject) => {
      this.#asked.set(id, ({ result, error }) => {
        this.#asked.delete(id);
        signal?.removeEventListener('abort', abort);
        if (error) reject(new DOMException(error.message, error.name));
        else resolve(result as Result);
      });
      messages.send(method, { id, name, args });
    });
  }

  serve(
    method: Method,
    handle: (name: string, args: unknown, signal: AbortSignal) => Promise<unknown>,
  ): void {
    const respond = async ({ id, name, args }: Request): Promise<void> => {
      const call = new AbortController();
      this.#serving.set(id, call);
      try {
        messages.send('settle', { id, result: await handle(name, args, call.signal) });
      } catch (thrown) {
        const { name = 'Error', message = String(thrown) } = Object(thrown) as Partial<Error>;
        messages.send('settle', { id, error: { name, message } });
      }
      this.#serving.delete(id);
    };
    messages.on(method, (request) => void (request && respond(request)), this.signal);
  }
}

/** The isolated world's side. */
export function bridgedSurface(listener: SurfaceListener, signal: AbortSignal): Surface {
  const peer = new Peer(signal);
  // As text, a long list crosses between the worlds far faster.
  peer.serve('execute', async (name, args, abort) =>
    JSON.stringify(await listener.execute(name, args, abort)),
  );
  messages.on('changed', () => listener.changed(), signal);
  messages.on('replaced', () => listener.replaced(), signal);
  claims.on('claimed', (name) => listener.claimed(name), signal);
  return {
    kind: () => messages.send('kind', null),
    register(tool, signal) {
      if (forbidsTools()) return Promise.reject(new DOMException(POLICY_REFUSAL, 'NotAllowedError'));
      signal.addEventListener('abort', () => messages.send('unregister', tool.name));
      return peer.ask('register', tool.name, tool);
    },
    list: async () => (messages.send('kind', null) ? peer.ask('list', '') : []),
    call: (name, args, abort) => peer.ask('call', name, args, abort),
  };
}

/** The page world's side. */
export function serveSurface(): void {
  const present = modelContext();
  // The isolated side registers on native WebMCP for itself.
  if (present && kindOf(present) === 'native') return announceClaims(present, () => false);
  const peer = new Peer();
  const surface: DirectSurface = new DirectSurface(
    {
      async execute(name, args, signal) {
        const text = await peer.ask<string>('execute', name, args, signal);
        return modelContext()?.__sightkickPolyfill ? text : JSON.parse(text);
      },
      changed: () => messages.send('changed', null),
      replaced: () => messages.send('replaced', null),
      // The isolated side hears a claim for itself.
      claimed: () => {},
    },
    undefined,
    announceClaims,
  );
  // Only once: a page that has taken ours away is making room for its own.
  const provide = (): void => void (surface.kind() ?? installGuestPolyfill(() => surface.refresh()));
  // A page that is only being inspected gets no polyfill until it has a tool to offer.
  if (document.readyState === 'loading' && !forbidsTools()) provide();
  surface.refresh();

  messages.on('kind', () => surface.kind());
  const registered = new Map<string, AbortController>();
  messages.on('unregister', (name) => registered.get(name)?.abort());
  peer.serve('list', () => surface.list());
  peer.serve('call', (name, args, signal) => surface.call(name, args, signal));
  peer.serve('register', (name, tool) => {
    provide();
    const registration = new AbortController();
    registered.set(name, registration);
    return surface.register(tool as ToolInfo, registration.signal);
  });
}
