/** The script that a site serves itself to offer its own tools, with no extension. */
import { serveTracker } from '../engine/activity/tracker/serve';
import { createSyntheticDevice } from '../engine/input/synthetic';
import { servePageHooks } from '../engine/page-hooks';
import { callOf } from '../engine/run/call';
import { failure } from '../engine/run/envelope';
import { Run, type Host } from '../engine/run/run';
import { createRunner } from '../engine/run/runner';
import { Trace } from '../engine/run/trace';
import { watchedShadows } from '../engine/query/shadows';
import { coversAddress } from '../ir/route';
import { maskUrlSecrets } from '../ir/secrets';
import type { Envelope } from '../ir/types';
import { RESULT_TOOL } from '../ir/vocabulary';
import { describeTool, kindOf, modelContext, type CallOptions } from '../webmcp/model-context';
import { installPolyfill } from '../webmcp/polyfill';
import { createRegistry } from '../webmcp/registry';
import { createResultTool, ticketOf } from '../webmcp/result-tool';
import type { Runtime } from './api';
import { handOver, isStillLeaving, resumeWith } from './handover';
import { assertRunnable } from './runnable';

function createRuntime(): Runtime {
  serveTracker({ missesImports: true });
  servePageHooks();
  installPolyfill(refresh);
  let context = modelContext()!;
  const host: Host = {
    shadows: watchedShadows(),
    handOver,
    mayVisit: async () => false,
    deviceFor: (_, dom) => createSyntheticDevice(dom),
    Trace,
    observers: [],
  };
  const result = createResultTool(refresh);
  const runner = createRunner({
    createRun: (call, navigation, progress) => new Run(call, host, navigation, progress),
    isStillLeaving,
    routeChanged: refresh,
    owes: result.offer,
  });
  const registry = createRegistry(async (tool, signal) => {
    const execute = (args: unknown, options?: CallOptions): Promise<Envelope> => {
      const answer = (): Promise<Envelope> => call(tool.name, args, options);
      return kindOf(context) === 'polyfill' ? answer() : registry.keepDuring(tool.name, answer);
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
    if (name === RESULT_TOOL) return result.collect(ticketOf(args));
    const tool = runtime.ir?.tools.find((one) => one.name === name);
    if (!tool) return failure(`unknown tool "${name}"`, maskUrlSecrets(location.href));
    return runner.start(callOf(runtime.ir!, tool, args, { offView }), options?.signal).answer;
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
        .filter(
          ({ ensureView }) => !ensureView || coversAddress(ensureView.route, runtime.ir!.views, location),
        )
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
