/** The tools that an agent would use instead. Each runs in a sandbox's home, on its loopback-only Chromium. */
import { chmodSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { cachePath, npmInstall } from '../../apps/support/install';

const installed = (path) => cachePath('peers/node_modules', path);

export const installPeers = () => npmInstall('peers', fileURLToPath(new URL('.', import.meta.url)));

/** By GPT's `o200k_base` encoding. */
export const tokensIn = (text) =>
  createRequire(import.meta.url)(installed('gpt-tokenizer/cjs/main.js')).countTokens(text);

/** `call` gives a result's text, and `definitions` is what a model is told of the tools. */
export async function connectMcp(box, command, args) {
  const client = new Client({ name: 'bench', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command, args, env: box.env, cwd: box.root }));
  const { tools } = await client.listTools();
  return {
    definitions: tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    async call(name, args = {}) {
      const { content, isError } = await client.callTool({ name, arguments: args });
      const text = content.map((part) => part.text).join('\n');
      if (isError) throw new Error(`${name} failed: ${text}`);
      return text;
    },
    close: () => client.close(),
  };
}

export const startPlaywrightMcp = (box, ...flags) =>
  connectMcp(box, process.execPath, [
    installed('@playwright/mcp/cli.js'),
    ...['--headless', '--isolated', '--no-sandbox', '--executable-path', box.env.SIGHTKICK_BROWSER],
    ...flags,
  ]);

/** Its native program is run directly, which saves a start of Node for each command. */
export function startAgentBrowser(box) {
  const program = installed(`agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
  // Its install script, which we do not run, would do this.
  chmodSync(program, 0o755);
  const env = {
    AGENT_BROWSER_EXECUTABLE_PATH: box.env.SIGHTKICK_BROWSER,
    AGENT_BROWSER_ARGS: '--no-sandbox',
  };
  async function run(...args) {
    const { code, stdout, stderr } = await box.start(program, args, { env }).done;
    if (code !== 0) throw new Error(`agent-browser ${args.join(' ')} failed: ${stdout}${stderr}`);
    return stdout;
  }
  return { run, close: () => run('close') };
}
