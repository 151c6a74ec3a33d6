/** An SMTP server that keeps what it is sent, and knows only addresses at example.test. */
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';

async function converse(socket, delivered) {
  const reply = (line) => socket.write(`${line}\r\n`);
  let to = [];
  let lines = null;
  reply('220 example.test');
  for await (const line of createInterface({ input: socket, crlfDelay: Infinity })) {
    if (lines && line !== '.') {
      lines.push(line);
    } else if (lines) {
      delivered.push({ to, text: lines.join('\n') });
      [to, lines] = [[], null];
      reply('250 Queued');
    } else if (line.startsWith('RCPT')) {
      const address = /<(.*)>/.exec(line)[1];
      const known = address.endsWith('@example.test');
      if (known) to.push(address);
      reply(known ? '250 OK' : '550 No such mailbox');
    } else if (line === 'DATA') {
      lines = [];
      reply('354 Go on');
    } else {
      reply(line === 'QUIT' ? '221 Bye' : '250 OK');
    }
  }
}

export async function startSmtp() {
  const delivered = [];
  const server = createServer((socket) => converse(socket, delivered).catch(() => socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: server.address().port, delivered, stop: () => server.close() };
}
