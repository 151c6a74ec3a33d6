/** Answers a session's commands by asking the extension in a person's own browser. */
import { createHash } from 'node:crypto';
import { once, type EventEmitter } from 'node:events';
import {
  layersFor,
  type AttachCommands,
  type Client,
  type EnabledLayer,
} from '../../extension/attach/protocol';
import type { Remote, TabStatus } from '../../extension/messages';
import type { Handlers } from '../../extension/rpc';
import { activeView } from '../../ir/route';
import type { PageState } from '../session/protocol';
import { typedArgs } from '../session/typed-args';
import { deliveryTo } from '../session/download-dir';
import { nextDigest } from '../session/next-digest';
import { withRefPrefix } from '../session/ref-prefix';
import type { RelayCommands, RelayedCall } from './protocol';

export interface Link {
  extension: Remote<AttachCommands>;
  /** Emits `change` when the layers or a tab's tools may have changed. */
  events: EventEmitter;
  layers(): Promise<EnabledLayer[]>;
}

const NO_PAGE: TabStatus = { url: 'about:blank', connection: 'no-script', offered: [], absent: [] };

export function relayHandlers(
  link: Link,
  client: Client,
  signal: AbortSignal,
): Handlers<Omit<RelayCommands, 'stay' | 'stop'>> {
  const { extension, events } = link;
  const layers = async (): Promise<EnabledLayer[]> => layersFor(client, await link.layers());

  const digestWith = async ({ offered }: TabStatus): Promise<string> =>
    createHash('sha256')
      .update(JSON.stringify([offered, await layers()]))
      .digest('hex');

  const status = async (wakes = false): Promise<TabStatus> =>
    (await extension.page(client, { wakes })) ?? NO_PAGE;

  async function page({ opensTab = false } = {}): Promise<PageState> {
    const current = await status(opensTab);
    const here = (await layers()).filter(({ origins }) => origins.includes(current.origin!));
    const view = activeView(
      here.flatMap(({ ir }) => ir.views),
      new URL(current.url),
    )?.name;
    return {
      ...current,
      enabled: here.length > 0,
      view,
      toolsDigest: await digestWith(current),
      warnings: [],
    };
  }

  /** With no page to ask, as when everything is paused, the layers may still change. */
  const toolsDigest = async (): Promise<string> => digestWith(await status().catch(() => NO_PAGE));

  async function typed({ tool, args, untyped }: RelayedCall): Promise<RelayedCall['args']> {
    const isLayers = (await layers()).some(({ ir }) => ir.tools.some(({ name }) => name === tool));
    if (!untyped || isLayers) return args;
    return typedArgs(
      args,
      (await status(true)).offered.find(({ name }) => name === tool),
    );
  }

  return {
    layers,
    page,
    toolsDigest,
    toolsChange: (digest) => nextDigest(digest, toolsDigest, () => once(events, 'change', { signal })),
    visit: (url) => extension.visit(client, url).then(() => page()),

    look: (request) => withRefPrefix(request, (full) => extension.look(client, full)),
    sourceOf: (layerId) => extension.sourceOf(client, layerId),

    async call(request) {
      const relayed = request as RelayedCall;
      const call = { ...relayed, view: relayed.view?.name, args: await typed(relayed) };
      const deliver = call.downloadDir
        ? await deliveryTo(call.downloadDir, extension.wasDownloaded)
        : undefined;
      signal.throwIfAborted();
      signal.addEventListener('abort', () => void extension.cancel(call.runId).catch(() => {}));
      const envelope = await (call.isRejoin ? extension.rejoin(call) : extension.call(client, call));
      return { envelope: (await deliver?.(envelope)) ?? envelope, warnings: [] };
    },
  };
}
