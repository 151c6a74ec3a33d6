/** A connection that only this user can make or answer. A socket's folder sees to that, but a pipe has none. */
import { once } from 'node:events';
import { createConnection, createServer, type Server, type Socket } from 'node:net';
import { isWindows } from './address';

interface Transport {
  serve(onClient: (socket: Socket) => void): Server;
  reach(path: string): Promise<Socket>;
}

const sockets: Transport = {
  serve: createServer,
  async reach(path) {
    const socket = createConnection(path);
    await once(socket, 'connect');
    return socket;
  },
};

export const transport = async (): Promise<Transport> => (isWindows ? import('./keyed-pipe') : sockets);
