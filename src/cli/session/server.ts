import { once } from 'node:events';
import type { Server, Socket } from 'node:net';
import { messageOf, type Handlers } from '../../extension/rpc';
import { onMessage } from '../split';
import { socketPath } from './address';
import type { SessionCommands } from './protocol';
import { transport } from './transport';

/** The signal is aborted when the client hangs up. */
type HandlersFor<Commands, Request> = (signal: AbortSignal, request: Request) => Promise<Handlers<Commands>>;

function serve<Commands, Request>(socket: Socket, handlersFor: HandlersFor<Commands, Request>): void {
  const connection = new AbortController();
  const hungUp = (): void => connection.abort();
  socket.on('error', hungUp).on('close', hungUp);

  async function handle(line: string): Promise<unknown> {
    const request = JSON.parse(line) as Request & { command: keyof Commands; args: unknown[] };
    const { command, args } = request;
    const handlers = await handlersFor(connection.signal, request);
    if (!Object.hasOwn(handlers, command)) {
      throw new Error('this browser was started by another version of sightkick. Stop it and start it again');
    }
    return (handlers[command] as (...args: unknown[]) => unknown)(...args);
  }

  onMessage(socket, '\n', async (line) => {
    const reply = await handle(line).then(
      (result) => ({ result }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    socket.end(`${JSON.stringify(reply)}\n`);
  });
}

/** Listening is also the lock on a key: it resolves to undefined if another process holds it. */
export async function listen<Commands = SessionCommands, Request = unknown>(
  key: string,
  handlersFor: HandlersFor<NoInfer<Commands>, Request>,
): Promise<Server | undefined> {
  const server = (await transport()).serve((socket) => serve(socket, handlersFor));
  try {
    await once(server.listen(socketPath(key)), 'listening');
    return server;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined;
    throw error;
  }
}
