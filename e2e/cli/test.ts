import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test as base } from '../support/test';
import { createSandbox } from './sandbox';

export { expect };

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  box: async ({}, use) => {
    const box = createSandbox();
    await use(box);
    box.remove();
  },
});

export async function expectNothingLeft(box) {
  await expect.poll(box.processes).toEqual([]);
  expect(box.records()).toEqual([]);
}

/** A loopback port that nothing listened on a moment ago. */
export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
