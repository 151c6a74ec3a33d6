/** Runs plans one after another, in one browser of their own. */
import { randomBytes } from 'node:crypto';
import type { Plan } from '../../compiler/plan/model';
import { messageOf } from '../../extension/rpc';
import { runPlan, type Given, type PlanDriver, type PlanResult } from '../../plans/run-plan';
import { Workbench } from '../author/workbench';
import { callSettings, type CallFlags } from '../commands/call';
import { columns, warn } from '../output';
import type { Built } from '../project/load';
import type { ProjectPath } from '../project/target';
import { sessionKey } from '../session/address';
import { sessionAt, type Session } from '../session/client';
import type { BrowserFlags } from '../session/open';
import { startHost, untilInterrupted } from '../session/start';
import { diagnose, evidenceStem, removeEvidence, saveEvidence, type Row } from './evidence';
import { notRun, type Outcome } from './outcome';
import { actionOf, oneLine, type Reporter } from './reporter';

export interface SuiteRun {
  target: ProjectPath;
  built: Built;
  given: Given;
  secrets: string[];
  reporter: Reporter;
  flags: BrowserFlags & CallFlags & { url: string; repeat: number; results: string };
}

/**
 * Never the key of the folder's own browser, whose storage is a person's, nor one that other commands look
 * for. A profile keeps the layer under its key, so there it stays the same.
 */
const keyFor = ({ target, flags: { profile } }: SuiteRun): string =>
  `test-${sessionKey(`${target.path}\0${profile ?? randomBytes(8).toString('hex')}`).slice(0, 7)}`;

function driverOf(session: Session, { flags }: SuiteRun): PlanDriver {
  return {
    async call({ tool, view, args, secrets }) {
      const { envelope, warnings } = await session.call({
        tool,
        view,
        args,
        secrets,
        seesEarlierSecrets: true,
        ...callSettings(flags),
      });
      warn(warnings);
      return envelope;
    },
    visit: async (path) => warn((await session.visit(new URL(flags.url).origin + path)).warnings),
  };
}

async function explain(
  result: PlanResult,
  session: Session,
  stem: string,
  run: SuiteRun,
): Promise<Partial<Outcome>> {
  const failedStep = result.steps.findIndex(({ state }) => state === 'failed');
  const { step, failure } = result.steps[failedStep]!;
  const { position, expected, got, message } = failure!;
  const { placeOf } = run.reporter;
  const rows: Row[] = [
    ['plan', placeOf(position)],
    ['expected', expected],
    ['got', got],
  ];
  if (message) rows.push(['message', message]);
  let saved: string[] = [];
  try {
    const bench = await Workbench.on(session, run.target);
    bench.secrets.push(...run.secrets);
    if (step.tool) rows.push(...(await diagnose(bench, step.tool, placeOf)));
    const evidence = await saveEvidence(bench, stem);
    rows.push(...evidence.rows);
    saved = evidence.saved;
  } catch (error) {
    rows.push(['no check', messageOf(error)]);
  }
  const report = columns(rows.map(([label, text]) => [label, oneLine(text)])).map((line) => line.trimStart());
  const summary = oneLine(`${actionOf(step)}: expected ${expected}, got ${got}`);
  return { tool: actionOf(step), failedStep, failure, summary, report: report.join('\n'), saved };
}

/** There is an outcome for each round of each plan, whatever happens. */
export async function runSuite(plans: Plan[], run: SuiteRun): Promise<Outcome[]> {
  const { target, built, given, flags, reporter } = run;
  const key = keyFor(run);
  const host = await startHost(key, target, flags);
  if (!host) throw new Error(`another run of the tests is using the profile ${flags.profile}`);
  const stop = new AbortController();
  void untilInterrupted(host).then(() =>
    stop.abort(new Error('the run was interrupted, or its browser closed')),
  );
  const { signal } = stop;
  const session = sessionAt(key, signal);
  const driver = driverOf(session, run);

  async function runOnce(plan: Plan, round: number): Promise<Outcome> {
    const stem = evidenceStem(flags.results, plan, round > 1 ? round : undefined);
    removeEvidence(stem);
    warn((await session.restart({ devtools: flags.devtools })).warnings);
    const onProgress = (_: PlanResult, step: PlanResult['steps'][number]): void => reporter.step(step, round);
    const result = await runPlan(plan, { ...given, ir: built.ir, driver, signal, onProgress });
    signal.throwIfAborted();
    const outcome = { plan, round, durationMs: result.durationMs };
    if (result.state === 'passed') return { ...outcome, state: 'passed' };
    return { ...outcome, state: 'failed', ...(await explain(result, session, stem, run)) };
  }

  const outcomes: Outcome[] = [];
  /** Why no plan can run any more, such as that the app is not being served. */
  let obstacle: string | undefined;
  try {
    for (const plan of plans) {
      const told = new Set<string>();
      for (let round = 1; round <= flags.repeat; round++) {
        if (obstacle) {
          outcomes.push(notRun(plan, round, obstacle));
          continue;
        }
        reporter.begin(plan, round);
        const outcome = await runOnce(plan, round).catch((error: unknown) =>
          notRun(plan, round, (obstacle = messageOf(error))),
        );
        const place = outcome.failure && reporter.placeOf(outcome.failure.position);
        reporter.end(outcome, told.has(place!));
        if (place) told.add(place);
        outcomes.push(outcome);
      }
    }
  } finally {
    await host.stop();
  }
  return outcomes;
}
