/** A stdio MCP server whose tools are those of a layer. */
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { InvalidArgumentError, type Command } from 'commander';
import { messageOf } from '../../extension/rpc';
import { namedValues, valuesFromEnvironment } from '../arguments';
import { attachedBackend, storedLayers } from '../attach/backend';
import type { AttachFlags } from '../attach/session';
import type { Backend } from '../mcp/backend';
import { Catalog, type Narrowing } from '../mcp/catalog';
import { clientConfig } from '../mcp/config';
import { offerFiles, type OfferedFiles } from '../mcp/files';
import { folderBackend } from '../mcp/folder-backend';
import { createServer } from '../mcp/server';
import { note, printJson, warn } from '../output';
import { buildOrFail } from '../project/load';
import { pick } from '../project/outline';
import { resolveTarget } from '../project/target';
import type { BrowserFlags } from '../session/open';
import type { ServedLayer } from '../session/protocol';
import { callSettings, type CallFlags } from './call';

type Flags = BrowserFlags & CallFlags & AttachFlags & Narrowing & { printConfig?: boolean; files?: string };

/** A longer message ends the connection, so there is room to refuse one whose files are well over their limit. */
const MAX_MESSAGE_BYTES = 256 * 2 ** 20;

/** A misspelt name would hide tools, or leave a secret param for the model to fill. */
function checkNames(layers: Pick<ServedLayer, 'ir' | 'info'>[], flags: Flags): void {
  pick(
    'journey',
    layers.flatMap(({ info }) => info?.journeys ?? []),
    flags.journey ?? [],
  );
  pick(
    'view',
    layers.flatMap(({ ir }) => ir.views),
    flags.view ?? [],
  );
  const schemas = layers.flatMap(({ ir }) => ir.tools.map(({ inputSchema }) => inputSchema));
  for (const param of Object.keys(namedValues(flags.paramEnv ?? [], '--param-env', 'NAME=VARIABLE'))) {
    if (schemas.some(({ properties }) => Object.hasOwn(properties, param))) continue;
    throw new InvalidArgumentError(`--param-env ${param}: no tool of the layer has this param`);
  }
}

/** Resolves once the client has left. */
async function serve(backend: Backend, flags: Flags, files: OfferedFiles): Promise<void> {
  const catalog = new Catalog(flags, valuesFromEnvironment(flags.paramEnv ?? [], process.env), files);
  const leaving = new AbortController();
  const connection = serveStdio(() => createServer(backend, catalog, callSettings(flags), leaving.signal), {
    transport: new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }),
    onerror: (error) => note(`✗ ${error.message}`),
  });
  await new Promise((resolve) => {
    process.stdin.once('end', resolve).once('close', resolve);
    process.once('SIGINT', resolve).once('SIGTERM', resolve);
  });
  leaving.abort();
  await connection.close();
  await backend.close();
}

interface Source {
  backend: Backend;
  /** The server's name and arguments in a client's configuration. */
  name: string;
  paths: string[];
}

async function fromFolder(dir: string, flags: Flags): Promise<Source> {
  const target = resolveTarget(dir);
  const built = await buildOrFail(target);
  checkNames([built], flags);
  return { backend: await folderBackend(target, built, flags), name: built.ir.name, paths: [target.path] };
}

/** A client often starts before the browser, so a missing link stops it only if there are names to check. */
async function fromOwnBrowser(flags: Flags): Promise<Source> {
  const { layer, journey, view, paramEnv } = flags;
  if (paramEnv && layer === undefined)
    throw new InvalidArgumentError('--param-env needs --layer here, or every site would get the secret');
  if (layer ?? journey ?? view) checkNames(await storedLayers(flags), flags);
  else await storedLayers(flags).catch((error: unknown) => warn([messageOf(error)]));
  return { backend: attachedBackend(flags), name: layer ?? 'sightkick', paths: [] };
}

export async function mcp(dir: string | undefined, flags: Flags, command: Command): Promise<void> {
  const files = await offerFiles(flags.files);
  const { backend, name, paths } = await (dir === undefined ? fromOwnBrowser(flags) : fromFolder(dir, flags));
  if (!flags.printConfig) return serve(backend, flags, files);
  printJson(clientConfig(name, paths, command));
  if (flags.paramEnv) note('Add each variable of --param-env to "env". Their values are not printed.');
}
