/** The two ways to reach the product. Each opens a browser at `url`, and gives `call` and `close`. */
import { resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI, createSandbox } from '../../cli/sandbox';
import { ROOT } from '../../support/browser';

const BUILD = resolve(process.env.SIGHTKICK_CLI || CLI);
const VIA = process.env.SIGHTKICK_VIA ? ['--via', process.env.SIGHTKICK_VIA] : [];

async function commandLine(box, folder, url) {
  const { code, stderr } = await box.sightkick('browser', folder, '--headless', '--url', url);
  if (code !== 0) throw new Error(stderr);
  return {
    async call(tool, args) {
      const { code, ...envelope } = await box.call(folder, tool, args, ...VIA);
      if (code !== (envelope.ok ? 0 : 1)) throw new Error(`${tool} exited with ${code}`);
      return envelope;
    },
    close: () => box.sightkick('stop', folder),
  };
}

async function mcp(box, folder, url) {
  const client = new Client({ name: 'errands', version: '1.0.0' });
  const args = ['mcp', folder, '--headless', '--url', url, '--files', ROOT, ...VIA];
  const transport = new StdioClientTransport({ command: 'sightkick', args, env: box.env, stderr: 'pipe' });
  let stderr = '';
  transport.stderr.on('data', (text) => (stderr += text));
  try {
    await client.connect(transport);
    // With the list, the client checks each result against its output schema. The call starts the browser.
    await client.listTools();
    await client.callTool({ name: 'sightkick_open', arguments: { url } });
  } catch (cause) {
    throw new Error(`the MCP server did not start:\n${stderr}`, { cause });
  }
  return {
    async call(name, args) {
      const { structuredContent, content } = await client.callTool({ name, arguments: args });
      if (!structuredContent) throw new Error(`${name} gave no envelope: ${JSON.stringify(content)}`);
      return structuredContent;
    },
    close: () => client.close(),
  };
}

export const INTERFACES = { cli: commandLine, mcp };

/** A sandbox whose `sightkick` is the build under test. Its browser resolves nothing but loopback. */
export function createUser() {
  const box = createSandbox();
  box.script('bin/sightkick', `exec '${process.execPath}' '${BUILD}' "$@"`);
  return box;
}
