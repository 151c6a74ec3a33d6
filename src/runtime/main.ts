/** The script that a site serves itself to offer its own tools, with no extension. */
import { servePageHooks } from '../engine/page-hooks';
import { Run } from '../engine/run/run';
import { createRunner } from '../engine/run/runner';
import { watchedShadows } from '../engine/query/shadows';
import { matchesRoute } from '../ir/route';
import type { Envelope, IR } from '../ir/types';
import { RESULT_TOOL } from '../ir/vocabulary';
import { describeTool, kindOf, modelContext, type CallOptions, type ToolInfo } from '../webmcp/model-context';
import { installPolyfill } from '../webmcp/polyfill';
import { createRegistry } from '../webmcp/registry';
import { createResultTool } from '../webmcp/result-tool';
import { handOver, isStillLeaving, resumeWith } from './handover';
import { assertRunnable } from './runnable';

interface Runtime {
  ir: IR | null;
  polyfilled?: boolean;
  /** Throws if the IR cannot be run, and keeps the one before. Resolves once the tools are registered. */
  load(ir: IR): Promise<unknown>;
  refresh(): void;
  tools(): ToolInfo[];
  call(name: string, args?: unknown, options?: CallOptions): Promise<Envelope>;
}

declare global {
  var __sightkick: Runtime | undefined;
  var __sightkick_ir: IR | undefined;
}

function createRuntime(): Runtime {
  servePageHooks();
  installPolyfill(refresh);
  let context = modelContext()!;
  const shadows = watchedShadows();
  const result = createResultTool(refresh);
  const runner = createRunner<Run>({
    createRun(call, navigation, progress) {
      const run: Run = new Run(
        call,
        { shadows, handOver: (progress, envelope) => handOver(run, progress, Boolean(envelope)) },
        navigation,
        progress,
      );
      return run;
    },
    isStillLeaving,
    routeChanged: refresh,
    owes: result.offer,
  });
  const registry = createRegistry(async (tool, signal) => {
    const execute = (args: unknown, options?: CallOptions): Promise<Envelope> => {
      const answer = (): Promise<Envelope> => call(tool.name, args, options);
      return kindOf(context) === 'page-polyfill' ? registry.keepDuring(tool.name, answer) : answer();
    };
    try {
      await context.registerTool({ ...tool, execute }, { signal });
    } catch (error) {
      if (!signal.aborted) console.error(`Sightkick cannot register ${tool.name}:`, error);
    }
  });

  function refresh(): void {
    const previous = context;
    context = modelContext() ?? context;
    if (context !== previous) registry.reset();
    runtime.polyfilled = kindOf(context) !== 'native';
    registry.want([...runtime.tools(), ...result.toRegister()]);
  }

  async function call(
    name: string,
    args: unknown,
    options?: CallOptions,
    offView?: 'run',
  ): Promise<Envelope> {
    if (name === RESULT_TOOL) return result.collect();
    const { tools, views, privacy } = runtime.ir ?? {};
    const tool = tools?.find((one) => one.name === name);
    if (!tool) return { ok: false, message: `unknown tool "${name}"` };
    const corpus = { views: views ?? [], privacy };
    return runner.start({ tool, corpus, args, caller: 'agent', offView }, options?.signal).answer;
  }

  const runtime: Runtime = {
    ir: null,
    load(ir) {
      assertRunnable(ir);
      runtime.ir = structuredClone(ir);
      refresh();
      return registry.settled();
    },
    refresh,
    tools: () =>
      (runtime.ir?.tools ?? [])
        .filter(({ ensureView }) => !ensureView || matchesRoute(ensureView.route, location))
        .map(describeTool),
    call: (name, args, options) => call(name, args, options, 'run'),
  };

  // A link that the pop-up blocker stops says nothing. `open` does, to the hook around it.
  addEventListener('click', (event) => {
    const opensTab = (node: EventTarget): boolean =>
      (node as Element).matches?.('a[href][target=_blank]:not([download])');
    const isAtRisk = runner.runs().length && !event.defaultPrevented && !navigator.userActivation.isActive;
    if (isAtRisk && event.composedPath().some(opensTab)) open()?.close();
  });
  resumeWith(runner.resume);
  return runtime;
}

const runtime = (globalThis.__sightkick ??= createRuntime());

function start(): void {
  runtime.refresh();
  if (globalThis.__sightkick_ir && !runtime.ir) void runtime.load(globalThis.__sightkick_ir);
}

// A later script of the page may set the IR, or bring a polyfill of its own.
for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, start);
start();
