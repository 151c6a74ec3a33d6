/** A person's own Chromium: the sandbox's home, the default profile folder, and nothing of the command line's. */
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { existsSync, realpathSync } from 'node:fs';
import { unpackedId } from '../../src/cli/attach/places';
import { expect, test as base } from '../cli/test';
import { openPopup } from '../panel/panel';
import { EXTENSION, launchExtension } from '../support/browser';

export { expect };

export const DEFAULT_PROFILE = '.config/chromium';

/**
 * No test can press the browser's own prompt for a permission. A profile that remembers the answer shows none.
 * With `isHeld` the extension has the permission from the start, and so need not restart.
 */
function rememberPermission(box, folder, isHeld) {
  const granted = { api: ['nativeMessaging'] };
  const settings = {
    runtime_granted_permissions: granted,
    ...(isHeld && { granted_permissions: granted, active_permissions: granted }),
  };
  const extensions = {
    ui: { developer_mode: true },
    settings: { [unpackedId(realpathSync(EXTENSION))]: settings },
  };
  box.write(`${folder}/Default/Preferences`, JSON.stringify({ extensions }));
}

export const test = base.extend({
  /** `await launch()` starts the browser, or starts it again. */
  launch: async ({ box }, use) => {
    const browsers = [];
    await use(async ({ folder = DEFAULT_PROFILE, isPermitted = true, ...options } = {}) => {
      if (!existsSync(box.path(folder, 'Default'))) rememberPermission(box, folder, isPermitted);
      const env = { HOME: box.root, PATH: process.env.PATH };
      const browser = await launchExtension({ profile: box.path(folder), native: false, env, ...options });
      browsers.push(browser);
      return Object.assign(browser, { page: browser.context.pages()[0] });
    });
    for (const browser of browsers) await browser.close();
  },

  /** `await agent(...flags)` is the official MCP client, on `sightkick mcp --attach`. */
  agent: async ({ box }, use) => {
    const clients = [];
    await use(async (flags = [], { name = 'test-agent', env = {}, ...options } = {}) => {
      const client = new Client({ name, version: '1.0.0' }, options);
      clients.push(client);
      const server = {
        command: 'sightkick',
        args: ['mcp', '--attach', ...flags],
        env: { ...box.env, ...env },
      };
      await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }));
      return Object.assign(client, {
        names: async () => (await client.listTools()).tools.map((tool) => tool.name),
        call: async (tool, args = {}, settings = undefined) =>
          (await client.callTool({ name: tool, arguments: args }, settings)).structuredContent,
      });
    });
    for (const client of clients) await client.close();
  },
});

export const switchIn = (popup) => popup.getByRole('switch', { name: 'Let agents connect' });

/** Resolves to the profile's name. */
export async function switchOn(browser) {
  const popup = await openPopup(browser, browser.page);
  await switchIn(popup).click();
  const name = await popup.getByText('This profile is').locator('code').textContent();
  await popup.close();
  return name;
}
