/** The inspected tab, for the loop. */
import type { OfferedTool } from '../../extension/messages';
import type { Envelope, Tool } from '../../ir/types';
import { RESULT_TOOL } from '../../ir/vocabulary';
import { markedSecrets, secrecyOf } from '../form/secrets';
import { isEnabledOn, refreshLibrary, useLibrary } from '../state/library';
import { callTool, cancelRun, provenSecrets, useRuns } from '../state/runs';
import { refreshTab, tabId, useTab } from '../state/tab';
import type { ToolRef } from '../state/tool-ref';
import type { Page, PageCall, PageTool, Sight } from './loop/page';

/** A page's own tools come with its scripts. A load that takes longer is held up by something else. */
const LOAD_LIMIT_MS = 3000;
const LOAD_POLL_MS = 50;

const compiled = ({ name, layerId }: ToolRef): Tool | undefined =>
  useLibrary.getState().layers[layerId ?? '']?.ir?.tools.find((tool) => tool.name === name);

function toPageTool(offered: OfferedTool): PageTool[] {
  const { name, layerId, frame, description, inputSchema: schema, annotations, secrets = [] } = offered;
  const tool = compiled(offered);
  // Without its layer, a tool's secrets are unknown.
  if (layerId !== undefined && !tool) return [];
  const effect = annotations?.consequentialHint
    ? 'destructive'
    : annotations?.readOnlyHint
      ? 'read'
      : 'write';
  const marked = [...markedSecrets(schema), ...provenSecrets(useRuns.getState().runs, name), ...secrets];
  return [{ name, layerId, frame, description, schema, effect, secrecy: secrecyOf(tool, marked) }];
}

async function look(isResultOwed: boolean): Promise<Sight> {
  for (const deadline = Date.now() + LOAD_LIMIT_MS; ;) {
    const isLoading = (await chrome.tabs.get(tabId)).status === 'loading';
    await refreshTab();
    const hasLayerTools = useTab.getState().status?.offered.some(({ layerId }) => layerId);
    if (!isLoading || hasLayerTools || Date.now() > deadline) break;
    await new Promise((resolve) => setTimeout(resolve, LOAD_POLL_MS));
  }
  await refreshLibrary();
  const { status, lost } = useTab.getState();
  if (lost !== undefined) throw new Error(`The connection to the extension was lost: ${lost}`);
  const { library } = useLibrary.getState();
  if (library!.paused) throw new Error('Sightkick is paused. Resume it in the toolbar’s popup.');
  const { url, origin, offered } = status!;
  const isChosen = library!.layers.some((layer) => isEnabledOn(layer, origin));
  const useful = offered.filter(({ name }) => name !== RESULT_TOOL || isResultOwed);
  return { url, origin, isChosen, tools: useful.flatMap(toPageTool) };
}

/** Where a download was saved would tell the model the person's folders. */
function withoutPath(envelope: Envelope, tool: ToolRef): Envelope {
  if (!envelope.data || compiled(tool)?.returns?.kind !== 'download') return envelope;
  return {
    ...envelope,
    data: Object.fromEntries(Object.entries(envelope.data).filter(([key]) => key !== 'path')),
  };
}

export function inspectedPage(stepsThrough: () => boolean): Page {
  // A layer's call is followed to its end. Only a site that serves the standalone runtime leaves a result to collect.
  let isResultOwed = false;

  async function call({ runId, tool, args, secrets, signal }: PageCall): Promise<Envelope> {
    const { name, layerId, frame } = tool;
    // A run that the page has yet to hear of cannot be cancelled there, so each word of it brings another try.
    const cancel = (): unknown => signal.aborted && cancelRun(runId);
    const stopFollowing = useRuns.subscribe(cancel);
    signal.addEventListener('abort', cancel);
    const stepThrough = layerId !== undefined && stepsThrough();
    const envelope = await callTool(runId, { tool: name, layerId, frame, args, secrets, stepThrough });
    stopFollowing();
    signal.removeEventListener('abort', cancel);
    if (envelope.pending || name === RESULT_TOOL) isResultOwed = Boolean(envelope.pending);
    return withoutPath(envelope, tool);
  }
  return { look: () => look(isResultOwed), call };
}
