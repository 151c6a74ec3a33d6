import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { test as base } from '../cli/test';

/** `say` calls one of the authoring tools, and gives its text. That of a failure begins with ✗. */
export const withAuthoring = (client) =>
  Object.assign(client, {
    async say(name, args = {}) {
      const { content, isError } = await client.callTool({ name: `sightkick_${name}`, arguments: args });
      return (isError ? '✗ ' : '') + content.at(-1).text;
    },
  });

export const test = base.extend({
  /** `await author(url, ...flags)` is an MCP client of `sightkick mcp app --author`. */
  author: async ({ box }, use) => {
    const client = withAuthoring(new Client({ name: 'author', version: '1.0.0' }));
    await use(async (url, flags = [], env = {}) => {
      const args = ['mcp', box.path('app'), '--author', '--headless', '--url', url, ...flags];
      await client.connect(
        new StdioClientTransport({
          command: 'sightkick',
          args,
          env: { ...box.env, ...env },
          stderr: 'ignore',
        }),
      );
      return client;
    });
    await client.close();
  },
});
