/** One call from the client, from its names to the envelope that it is sent. */
import type { Envelope } from '../../ir/types';
import { withLocalFiles } from '../local-files';
import { warn } from '../output';
import type { CallRequest } from '../session/protocol';
import type { McpSession } from './backend';
import { guidanceFor, OPEN_TOOL, type Catalog } from './catalog';
import { directions, isOnItsSite, isOnItsView, open } from './open-tool';

/** What the command line's flags say of every call. */
export type CallSettings = Omit<CallRequest, 'tool' | 'args'>;

export async function callTool(
  session: McpSession,
  catalog: Catalog,
  settings: CallSettings,
  name: string,
  given: Record<string, unknown>,
): Promise<Envelope> {
  const page = await session.page({ opensTab: true });
  const { layers, entries } = await catalog.at(page, session.layers);
  warn(page.warnings);
  if (name === OPEN_TOOL) return open(session, layers, page, given);

  // A prompt may know a tool by the name that its layer gave it.
  const entry = entries.find((one) => one.name === name) ?? entries.find(({ tool }) => tool.name === name);
  if (!entry) throw new Error(`unknown tool "${name}". A page's own tool is there only while its page is`);
  // With `--via cli`, a tool goes to its view by itself.
  const isInPlace = settings.via === 'real' ? isOnItsSite : isOnItsView;
  if (entry.layer && !isInPlace(entry, page)) return directions(entry, page, entries);

  const { secrets, toArguments } = catalog.paramsOf(entry);
  const args = toArguments(given);
  const { envelope, warnings } = await session.call({
    ...settings,
    ...(entry.layer ? { layerId: entry.layer.id } : { layerId: null, via: 'webmcp' }),
    tool: entry.tool.name,
    args: entry.layer ? await withLocalFiles(entry.tool, args, catalog.files.access) : args,
    secrets,
  });
  warn(warnings.filter((warning) => !page.warnings.includes(warning)));
  const { guidance = [], ...outcome } = envelope;
  const next = guidanceFor(entry, guidance, entries);
  return next.length ? { ...outcome, guidance: next } : outcome;
}
