import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { launchExtension } from '../support/browser';
import { fixturePath } from '../support/fixtures';
import { startSite } from '../support/server';
import { expect, test } from '../support/test';
import { counterLayer, counterPage } from './counter';

test('chrome-devtools-mcp lists and calls our tools', async ({ serve }) => {
  const port = await freePort();
  const extension = await launchExtension({ args: [`--remote-debugging-port=${port}`] });
  const origin = await serve({ '*': counterPage() });
  await extension.enable(counterLayer(), origin);
  const [page] = extension.context.pages();
  await page.goto(origin);

  const folder = fixturePath('chrome-devtools-mcp');
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const flags = ['--categoryExperimentalWebmcp', '--no-usage-statistics', '--no-performance-crux'];
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [join(folder, bin['chrome-devtools-mcp']), ...flags, '--browserUrl', `http://127.0.0.1:${port}`],
      env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
      stderr: 'ignore',
    }),
  );
  const ask = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;
  const pageId = Number(/(\d+): .*localhost/.exec(await ask('list_pages', {}))[1]);

  await expect.poll(() => ask('list_webmcp_tools', { pageId })).toContain('name="add"');
  expect(await ask('execute_webmcp_tool', { pageId, toolName: 'add', input: '{}' })).toMatch(
    /"ok": ?true,\s*"value": ?"1"/,
  );
  await expect(page.locator('#count')).toHaveText('1');
  await client.close();
  await extension.close();
});

async function freePort() {
  const { origin, close } = await startSite({});
  close();
  return new URL(origin).port;
}
