/** `sightkick_open`, and the directions that a tool gives when it is called away from its view. */
import type { Tool as McpTool } from '@modelcontextprotocol/server';
import { activeView, literalPath } from '../../ir/route';
import type { Envelope, Suggestion, View } from '../../ir/types';
import type { PageState, ServedLayer } from '../session/protocol';
import type { McpSession } from './backend';
import { OPEN_TOOL, type Entry, type LayerEntry } from './catalog';

export const OPEN_DEFINITION: McpTool = {
  name: OPEN_TOOL,
  description: 'Go to the view that a tool needs, or to a URL of the app. Give one of the two.',
  inputSchema: {
    type: 'object',
    properties: { view: { type: 'string' }, url: { type: 'string', description: 'A full URL, or a path.' } },
  },
  // An app may act on a mere visit, as in signing out.
  annotations: { readOnlyHint: false, destructiveHint: false },
};

interface Address {
  /** From the first slash on. */
  path: string;
  /** It is the corpus's example of the view, with an id or a search that the agent did not choose. */
  isExample: boolean;
  /** Where the corpus has it. */
  origin?: string;
}

function addressOf({ info }: ServedLayer, { name, route }: View): Address | undefined {
  const literal = literalPath(route);
  const example = info?.views.find((view) => view.name === name)?.url;
  if (!example || !URL.canParse(example)) return literal ? { path: literal, isExample: false } : undefined;
  const { origin, pathname, search, hash } = new URL(example);
  const path = pathname + search + hash;
  return { path, origin, isExample: path !== literal };
}

const isOn = ({ origins }: ServedLayer, { origin = '' }: PageState): boolean => origins.includes(origin);

/** Where the app is being used, which `--url` may have made another place than the corpus says. */
function originFor(layer: ServedLayer, page: PageState, named?: string): string | undefined {
  const { origins, info } = layer;
  const isAdded = (origin: string): boolean => !info?.origins.includes(origin);
  if (isOn(layer, page) && (!named || named === page.origin || isAdded(page.origin!))) return page.origin;
  return origins.find(isAdded) ?? origins.find((origin) => origin === named) ?? origins[0];
}

/** `page.view` was judged before secrets in the address were masked, but may be another layer's. */
function viewAt(layer: ServedLayer, page: PageState): View | undefined {
  const views = isOn(layer, page) ? layer.ir.views : [];
  return views.find(({ name }) => name === page.view) ?? activeView(views, new URL(page.url));
}

function arrival(layers: ServedLayer[], page: PageState, remark = ''): Envelope {
  const view = layers.map((layer) => viewAt(layer, page)).find(Boolean);
  const message = `${view ? `on view ${view.name}` : 'on no view'}${remark}`;
  return { ok: true, message, url: page.url };
}

async function openView(
  session: McpSession,
  layers: ServedLayer[],
  page: PageState,
  name: string,
): Promise<Envelope> {
  const owners = layers.filter(({ ir }) => ir.views.some((view) => view.name === name));
  const layer = owners.find((owner) => isOn(owner, page)) ?? owners[0];
  if (!layer) {
    const known = new Set(layers.flatMap(({ ir }) => ir.views.map((view) => view.name)));
    throw new Error(`unknown view "${name}" (views: ${[...known].join(', ') || 'none'})`);
  }
  const view = layer.ir.views.find((one) => one.name === name)!;
  const isLoaded = isOn(layer, page) && page.connection === 'connected';
  if (isLoaded && viewAt(layer, page) === view) return arrival([layer], page);
  const address = addressOf(layer, view);
  if (!address) throw new Error(`the view ${name} has no one address. Give a url that matches ${view.route}`);

  const origin = originFor(layer, page, address.origin);
  if (isLoaded && origin === page.origin && !address.isExample) {
    // The app's router keeps what a page load would lose.
    const { envelope } = await session.call({
      tool: OPEN_TOOL,
      args: {},
      via: 'webmcp',
      view,
      layerId: layer.id,
    });
    return envelope.ok ? arrival([layer], await session.page()) : envelope;
  }
  const reached = await session.visit(origin + address.path);
  if (viewAt(layer, reached)?.route !== view.route)
    return { ok: false, message: `the app went elsewhere than the view ${name}`, url: reached.url };
  return arrival([layer], reached, address.isExample ? ', at its example address' : '');
}

async function openUrl(
  session: McpSession,
  layers: ServedLayer[],
  page: PageState,
  url: string,
): Promise<Envelope> {
  const [layer] = [...layers.filter((one) => isOn(one, page)), ...layers];
  const base = url.startsWith('/') && layer ? originFor(layer, page) : undefined;
  if (!URL.canParse(url, base))
    throw new Error('argument "url" must be a full URL, or a path that starts with /');
  const reached = await session.visit(new URL(url, base).href);
  if (layers.some((one) => isOn(one, reached))) return arrival(layers, reached);
  return { ok: false, message: 'the app went to a site where no layer is enabled', url: reached.url };
}

export function open(
  session: McpSession,
  layers: ServedLayer[],
  page: PageState,
  args: Record<string, unknown>,
): Promise<Envelope> {
  // Some models send every param, and leave the unused one empty.
  const [[key, value] = [], ...others] = Object.entries(args).filter(([, given]) => given);
  if (others.length || typeof value !== 'string' || (key !== 'view' && key !== 'url'))
    throw new Error('give either "view" or "url", as text');
  return (key === 'view' ? openView : openUrl)(session, layers, page, value);
}

export const isOnItsSite = ({ layer }: LayerEntry, page: PageState): boolean => isOn(layer, page);

export function isOnItsView(entry: LayerEntry, page: PageState): boolean {
  const isElsewhere = page.absent.some(
    ({ name, layerId, reason }) =>
      reason === 'route' && name === entry.tool.name && layerId === entry.layer.id,
  );
  return isOnItsSite(entry, page) && !isElsewhere;
}

/** The answer of a tool that was not run, because the page is elsewhere. */
export function directions({ name, layer, tool }: LayerEntry, page: PageState, entries: Entry[]): Envelope {
  const refusal = (place: string, guidance: Suggestion[]): Envelope => ({
    ok: false,
    message: `${name} needs ${place}. Nothing was done.`,
    url: page.url,
    guidance,
  });
  if (!tool.ensureView) {
    const origin = originFor(layer, page);
    const reason = `call it with ${JSON.stringify({ url: `${origin}/` })}`;
    return refusal(`a page of ${origin}`, [{ tool: OPEN_TOOL, reason, when: 'now' }]);
  }
  const { view, route } = tool.ensureView;
  const address = addressOf(layer, { name: view, route });
  const how = address ? JSON.stringify({ view }) : `a url that matches ${route}`;
  const opening: Suggestion = { tool: OPEN_TOOL, reason: `call it with ${how}`, when: 'now', view };

  const leadsThere = (entry: Entry): boolean =>
    entry.layer === layer &&
    entry.tool.ensureView?.view !== view &&
    Boolean(entry.tool.guidance?.some((next) => next.when === 'after_navigation' && next.view === view));
  const leading = entries
    .filter(leadsThere)
    .map((entry): Suggestion => ({ tool: entry.name, reason: 'it leads there', when: 'now' }));
  // The app's own way there brings the agent's data with it, which an example address does not.
  const guidance = address && !address.isExample ? [opening] : [...leading, opening];
  return refusal(`the view ${view} (${route})`, guidance);
}
