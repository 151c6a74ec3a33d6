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
import { resolveTarget, type ProjectPath } from '../project/target';
import type { BrowserFlags } from '../session/open';
import type { ServedLayer } from '../session/protocol';
import { callSettings, type CallFlags } from './call';

type Flags = BrowserFlags &
  CallFlags &
  AttachFlags &
  Narrowing & { printConfig?: boolean; files?: string; author?: boolean };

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
  // An author has yet to write the tool that takes the secret.
  if (flags.author) return;
  const schemas = layers.flatMap(({ ir }) => ir.tools.map(({ inputSchema }) => inputSchema));
  for (const param of Object.keys(namedValues(flags.paramEnv ?? [], '--param-env', 'NAME=VARIABLE'))) {
    if (schemas.some(({ properties }) => Object.hasOwn(properties, param))) continue;
    throw new InvalidArgumentError(`--param-env ${param}: no tool of the layer has this param`);
  }
}

/** Resolves once the client has left. */
async function serve({ backend, target }: Source, flags: Flags, files: OfferedFiles): Promise<void> {
  const bound = valuesFromEnvironment(flags.paramEnv ?? [], process.env);
  const settings = callSettings(flags);
  const extra = flags.author
    ? (await import('../mcp/author-tools')).authorTools({ ...settings, target, bound, access: files.access })
    : undefined;
  const catalog = new Catalog(
    flags,
    bound,
    files,
    extra?.definitions.map(({ name }) => name),
  );
  const leaving = new AbortController();
  const connection = serveStdio(() => createServer(backend, catalog, settings, leaving.signal, extra), {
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
  target?: ProjectPath;
}

async function fromFolder(dir: string, flags: Flags): Promise<Source> {
  const given = resolveTarget(dir);
  if (flags.author && given.kind === 'file') throw new InvalidArgumentError('--author needs an app folder');
  if (flags.author && flags.url) await (await import('../author/init')).startLayer(given.path, flags.url);
  const target = resolveTarget(dir);
  const built = await buildOrFail(target);
  checkNames([built], flags);
  return {
    backend: await folderBackend(target, built, flags),
    name: built.ir.name,
    paths: [target.path],
    target,
  };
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
  const source = await (dir === undefined ? fromOwnBrowser(flags) : fromFolder(dir, flags));
  if (!flags.printConfig) return serve(source, flags, files);
  printJson(clientConfig(source.name, source.paths, command));
  if (flags.paramEnv) note('Add each variable of --param-env to "env". Their values are not printed.');
}
