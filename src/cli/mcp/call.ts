/** One call from the client, from its names to the envelope that it is sent. */
import { messageOf } from '../../extension/rpc';
import type { Envelope } from '../../ir/types';
import { withLocalFiles } from '../local-files';
import { warn } from '../output';
import { LOOK_FIRST, type CallRequest } from '../session/protocol';
import type { McpSession } from './backend';
import { guidanceFor, OPEN_TOOL, type Catalog, type Entry, type Listing } from './catalog';
import { directions, isOnItsSite, isOnItsView, open } from './open-tool';

/** What the command line's flags say of every call. */
export type CallSettings = Omit<CallRequest, 'tool' | 'args'>;

/** A prompt may know a tool by the name that its layer gave it. */
const entryNamed = (entries: Entry[], name: string): Entry | undefined =>
  entries.find((one) => one.name === name) ?? entries.find(({ tool }) => tool.name === name);

export async function callTool(
  session: McpSession,
  catalog: Catalog,
  settings: CallSettings,
  name: string,
  given: Record<string, unknown>,
): Promise<Envelope> {
  // With `--via cli`, a tool goes to its view by itself.
  const isInPlace = settings.via === 'real' ? isOnItsSite : isOnItsView;

  async function requestFor(entry: Entry): Promise<CallRequest> {
    const { secrets, toArguments } = catalog.paramsOf(entry);
    const args = toArguments(given);
    return {
      ...settings,
      ...(entry.layer ? { layerId: entry.layer.id } : { layerId: null, via: 'webmcp' }),
      tool: entry.tool.name,
      args: entry.layer ? await withLocalFiles(entry.tool, args, catalog.files.access) : args,
      secrets,
    };
  }

  async function send(
    request: CallRequest,
    entry: Entry,
    entries: Entry[],
    told: string[],
  ): Promise<Envelope> {
    const { envelope, warnings } = await session.call(request);
    warn(warnings.filter((warning) => !told.includes(warning)));
    const { guidance = [], ...outcome } = envelope;
    const next = guidanceFor(entry, guidance, entries);
    return next.length ? { ...outcome, guidance: next } : outcome;
  }

  /** A layer's tool is sent without first asking where the page is. Resolves to nothing if it was not sent. */
  async function callAsListed({ entries, layersDigest }: Listing): Promise<Envelope | undefined> {
    const entry = entryNamed(entries, name);
    if (!layersDigest || !entry?.layer || name === OPEN_TOOL) return undefined;
    // Arguments that the listed version refuses may suit one that has been saved since.
    const request = await requestFor(entry).catch(() => undefined);
    if (!request) return undefined;
    try {
      const envelope = await send({ ...request, layersDigest }, entry, entries, []);
      const page = envelope.ok || envelope.acted ? undefined : await session.page().catch(() => undefined);
      return page && !isInPlace(entry, page) ? directions(entry, page, entries) : envelope;
    } catch (error) {
      if (messageOf(error) !== LOOK_FIRST) throw error;
      return undefined;
    }
  }

  const answer = catalog.last && (await callAsListed(catalog.last));
  if (answer) return answer;

  const page = await session.page({ opensTab: true });
  const { layers, entries } = await catalog.at(page, session.layers);
  warn(page.warnings);
  if (name === OPEN_TOOL) return open(session, layers, page, given);

  const entry = entryNamed(entries, name);
  if (!entry) throw new Error(`unknown tool "${name}". A page's own tool is there only while its page is`);
  if (entry.layer && !isInPlace(entry, page)) return directions(entry, page, entries);
  return send(await requestFor(entry), entry, entries, page.warnings);
}
