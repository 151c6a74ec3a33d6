/** Runs plans in the inspected tab, and keeps each one's last result. */
import { create } from 'zustand';
import type { Plan } from '../../compiler/plan/model';
import { worker } from '../../extension/client';
import type { Layer } from '../../extension/layer';
import { toolOf } from '../../plans/needs';
import { runPlan, type PlanDriver, type PlanResult } from '../../plans/run-plan';
import { checkEndedRun, type Finding } from '../source/check/check-page';
import type { Source } from '../source/store';
import { cancelRun } from '../state/runs';
import { tabId } from '../state/tab';
import { loadPage } from './load-page';

export interface PlanRun extends PlanResult {
  /** The text of the plan and of those before it, which the result no longer stands for once it differs. */
  text: string;
  /** What the page check found at the failure. */
  findings?: Finding[];
}

interface PlanRuns {
  /** By `keyOf`. */
  results: Record<string, PlanRun | undefined>;
  /** Set while plans are running. */
  stop?: AbortController;
}

export const usePlanRuns = create<PlanRuns>(() => ({ results: {} }));

const keyOf = ({ id }: Source, { file }: Plan): string => `${id}/${file}`;
const textOf = ({ compiledFiles }: Source, plan: Plan): string =>
  [...plan.before, plan].map(({ file }) => compiledFiles[file]).join();

export function lastRunOf(results: PlanRuns['results'], source: Source, plan: Plan): PlanRun | undefined {
  const run = results[keyOf(source, plan)];
  return run?.text === textOf(source, plan) ? run : undefined;
}

export interface Setting {
  layer: Layer;
  source: Source;
  startUrl: string;
  secrets: Record<string, string>;
  skipsShared: boolean;
}

function driverOf({ layer, startUrl }: Setting, signal: AbortSignal): PlanDriver {
  return {
    async call(call) {
      const cancel = (): void => cancelRun(call.runId);
      signal.addEventListener('abort', cancel);
      return worker
        .callTool({ ...call, tabId, layerId: layer.id, caller: 'panel', via: 'webmcp' })
        .finally(() => signal.removeEventListener('abort', cancel));
    },
    async visit(path) {
      const status = await loadPage(new URL(startUrl).origin + path, signal);
      if (status >= 400) throw new Error(`the page came with status ${status}`);
    },
  };
}

async function findingsOf({ steps }: PlanResult, { layer, source }: Setting): Promise<Finding[]> {
  const { step, runId } = steps.find(({ state }) => state === 'failed')!;
  const tool = toolOf(layer.ir!, step);
  const run = (await worker.listRuns(tabId)).find(({ id }) => id === runId);
  return tool && run ? checkEndedRun(tool, run, source.compilation.index()) : [];
}

async function runOne(plan: Plan, setting: Setting, signal: AbortSignal): Promise<void> {
  const { layer, source, startUrl, secrets, skipsShared } = setting;
  const show = (result: PlanResult | undefined, findings?: Finding[]): void =>
    usePlanRuns.setState(({ results }) => ({
      results: {
        ...results,
        [keyOf(source, plan)]: result && { ...result, text: textOf(source, plan), findings },
      },
    }));
  await loadPage(startUrl, signal);
  const options = { ir: layer.ir!, driver: driverOf(setting, signal), secrets, signal };
  const result = await runPlan(skipsShared ? { ...plan, before: [] } : plan, {
    ...options,
    onProgress: (now) => show(now),
  });
  // On a page that cannot be checked, the failure stands by itself.
  show(result, result.state === 'failed' ? await findingsOf(result, setting).catch(() => []) : undefined);
}

/** It ends at the first plan that fails, so that the page is there to look at and to pick from. Resolves to that plan. */
export async function runPlans(plans: Plan[], setting: Setting): Promise<Plan | undefined> {
  if (usePlanRuns.getState().stop) return undefined;
  const stop = new AbortController();
  const cleared = Object.fromEntries(plans.map((plan) => [keyOf(setting.source, plan), undefined]));
  usePlanRuns.setState(({ results }) => ({ stop, results: { ...results, ...cleared } }));
  try {
    for (const plan of plans) {
      await runOne(plan, setting, stop.signal);
      if (stop.signal.aborted) break;
      if (lastRunOf(usePlanRuns.getState().results, setting.source, plan)?.state === 'failed') return plan;
    }
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    usePlanRuns.setState({ stop: undefined });
  }
  return undefined;
}
