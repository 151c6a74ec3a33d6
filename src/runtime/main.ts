/** The script that a site serves itself to offer its own tools, with no extension. */
import type { Host } from '../engine/call';
import { servePageHooks } from '../engine/page-hooks';
import { Run } from '../engine/run';
import { watchedShadows } from '../engine/shadows';
import type { Envelope, IR } from '../ir/types';
import { RESULT_TOOL } from '../ir/vocabulary';
import type { CallOptions } from '../webmcp/model-context';
import { describeTool } from '../webmcp/offer';
import { installPolyfill } from '../webmcp/polyfill';
import { announceClaims, DirectSurface } from '../webmcp/surface';
import { Toolset } from '../webmcp/toolset';
import { createHandover } from './handover';
import { assertRunnable } from './runnable';

interface Runtime {
  readonly ir: IR | null;
  readonly polyfilled: boolean;
  /** Throws if the IR cannot be run, and keeps the one before. Resolves once the tools are registered. */
  load(ir: IR): Promise<void>;
  refresh(): void;
  tools(): { name: string; description: string }[];
  call(name: string, args?: unknown, options?: CallOptions): Promise<Envelope>;
}

declare global {
  var __sightkick: Runtime | undefined;
  var __sightkick_ir: IR | undefined;
}

const LAYER_ID = 'site';

/** A link that the pop-up blocker stops says nothing. `open` does, to the hook around it. */
function probeNewTab(event: Event): void {
  if (event.defaultPrevented || navigator.userActivation.isActive) return;
  if (
    !event
      .composedPath()
      .some((node) => (node as Element).matches?.('a[href][target=_blank]:not([download])'))
  )
    return;
  open()?.close();
}

function createRuntime(): Runtime {
  servePageHooks();
  installPolyfill(() => toolset.refresh());
  const { resumeIn, ...handover } = createHandover();
  const host: Host = { ...handover, shadows: watchedShadows(), isEnabledOn: async () => false };
  const toolset: Toolset = new Toolset({
    host: { ...host, createRun: (call, navigation, progress) => new Run(call, host, navigation, progress) },
    createSurface: (listener) => new DirectSurface(listener, undefined, announceClaims),
    signal: new AbortController().signal,
  });
  resumeIn(toolset);
  addEventListener('click', (event) => toolset.runner.runs.length && probeNewTab(event));

  let current: IR | null = null;
  return {
    get ir() {
      return current;
    },
    get polyfilled() {
      return toolset.surface.kind() !== 'native';
    },
    load(ir) {
      assertRunnable(ir);
      current = ir;
      toolset.setSite({ layers: [{ id: LAYER_ID, ir: { ...structuredClone(ir), views: ir.views ?? [] } }] });
      return toolset.registry.settled();
    },
    refresh: () => toolset.refresh(),
    tools: () =>
      Array.from(toolset.offer.offered.values(), ({ tool }) => ({
        name: tool.name,
        description: describeTool(tool).description,
      })),
    async call(name, args = {}, { signal } = {}) {
      if (name === RESULT_TOOL) return toolset.collect();
      const { offered, absent } = toolset.offer;
      const entry = offered.get(name) ?? absent.find(({ tool }) => tool.name === name);
      if (!entry) return { ok: false, message: `unknown tool "${name}"` };
      return toolset.start(entry, args, { offView: 'run' }, signal).answer;
    },
  };
}

const runtime = (globalThis.__sightkick ??= createRuntime());

function loadGlobalIr(): void {
  if (globalThis.__sightkick_ir && !runtime.ir) void runtime.load(globalThis.__sightkick_ir);
}

// A later script of the page may be the one that sets it.
document.addEventListener('DOMContentLoaded', loadGlobalIr);
if (globalThis.__sightkick_ir) void runtime.load(globalThis.__sightkick_ir);
